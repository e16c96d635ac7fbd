// Package reference supplies what the reference pages say: the functions, the common errors, and what an example gives.
package reference

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/explain/known"
	"github.com/hclplay/hclplay/evaluator/internal/funcs"
	"github.com/hclplay/hclplay/evaluator/worker/internal/panel"
)

// Contents is all that the pages list.
type Contents struct {
	Engines   []panel.Engine `json:"engines"`
	Functions []Function     `json:"functions"`
	Causes    []known.Entry  `json:"causes"`
}

// A Function is described as the first engine that has it declares it.
type Function struct {
	Name        string   `json:"name"`
	Family      string   `json:"family"`
	Signature   string   `json:"signature"`
	Description string   `json:"description"`
	Engines     []string `json:"engines"`
	// Releases reads like "added in Terraform 1.3", and is empty unless the function came or went in a release.
	Releases []string `json:"releases"`
}

// Read returns the functions of all the engines by name, and the catalogue of errors in its own order.
func Read() Contents {
	contents := Contents{Engines: panel.Engines(), Causes: known.Entries()}
	positions := map[string]int{}
	for _, e := range engine.All {
		for _, doc := range slices.Concat(funcs.Docs(e), funcs.BuiltinDocs(e)) {
			if _, listed := positions[doc.Name]; !listed {
				positions[doc.Name] = len(contents.Functions)
				contents.Functions = append(contents.Functions, Function{
					Name: doc.Name, Family: doc.Family, Signature: doc.Signature, Description: doc.Description, Releases: releases(doc.Needs),
				})
			}
			f := &contents.Functions[positions[doc.Name]]
			f.Engines = append(f.Engines, e.Name)
		}
	}
	slices.SortFunc(contents.Functions, func(a, b Function) int { return strings.Compare(a.Name, b.Name) })
	return contents
}

func releases(needs *engine.Feature) []string {
	said := []string{}
	if needs == nil {
		return said
	}
	for _, product := range []engine.Product{engine.Terraform, engine.OpenTofu} {
		switch span := needs.Releases(product); {
		case span.From != engine.Version{}:
			said = append(said, fmt.Sprintf("added in %s %d.%d", product, span.From[0], span.From[1]))
		case span.Before != engine.Version{} && !span.Contains(engine.All[0].Release):
			said = append(said, fmt.Sprintf("removed in %s %d.%d", product, span.Before[0], span.Before[1]))
		}
	}
	return said
}
