// Package world gives each cycle its providers and its cloud.
package world

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/hclplay/hclplay/evaluator/internal/provider"
	"github.com/hclplay/hclplay/evaluator/internal/provider/infer"
	"github.com/hclplay/hclplay/internal/facts"
)

// A Builder makes worlds. It hands out the same provider or type for as long as what shapes it is the same.
type Builder struct {
	assets fs.FS
	pieces map[string]facts.Piece
	facts  map[infer.Key]*facts.Type

	types     recent[*provider.Type]
	providers recent[*provider.Provider]
}

// NewBuilder returns a builder that reads the files which Needs names from assets. That may be nil.
func NewBuilder(assets fs.FS) *Builder {
	return &Builder{assets: assets, pieces: map[string]facts.Piece{}, facts: map[infer.Key]*facts.Type{}}
}

// Age forgets the providers and types that have not been used since the call before.
func (b *Builder) Age() {
	b.types.age()
	b.providers.age()
}

// A design is a key with everything else that shapes what is built for it.
type design struct {
	infer.Key
	details string
}

type recent[V comparable] struct{ current, previous map[design]V }

func (r *recent[V]) get(d design, build func() V) V {
	v, ok := r.current[d]
	if !ok {
		if v, ok = r.previous[d]; !ok {
			v = build()
		}
		if r.current == nil {
			r.current = map[design]V{}
		}
		r.current[d] = v
	}
	return v
}

func (r *recent[V]) age() {
	if r.current != nil {
		r.previous, r.current = r.current, nil
	}
}

// googleBeta is hashicorp/google with more types and arguments, which are inferred.
const googleBeta = "hashicorp/google-beta"

// withFacts returns the name of a provider that has facts, and nothing for any other.
func withFacts(source string) string {
	if source == googleBeta {
		return "google"
	}
	if name, ok := strings.CutPrefix(source, "hashicorp/"); ok && slices.Contains(facts.Providers, name) {
		return name
	}
	return ""
}

func (b *Builder) piece(name string) (facts.Piece, error) {
	if piece, ok := b.pieces[name]; ok {
		return piece, nil
	}
	if b.assets == nil {
		return nil, errors.New("no assets were given")
	}
	file, err := fs.ReadFile(b.assets, name)
	if err != nil {
		return nil, err
	}
	piece, err := facts.ReadPiece(file)
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", name, err)
	}
	b.pieces[name] = piece
	return piece, nil
}

// load returns the facts of a type or a provider block of a provider that has facts.
// They are nil if the provider has no such type.
func (b *Builder) load(key infer.Key) (*facts.Type, error) {
	if t, ok := b.facts[key]; ok {
		return t, nil
	}
	name := withFacts(key.Source)
	piece, err := b.piece(facts.IndexName(name))
	entry := facts.ConfigKey
	if err == nil && key.Name != "" {
		entry = facts.Key(string(key.Mode), key.Name)
		if _, exists := piece[entry]; !exists {
			return nil, nil
		}
		piece, err = b.piece(facts.PieceName(name, key.Name))
	}
	if err != nil {
		return nil, err
	}
	t, err := facts.Decode(piece[entry])
	if err == nil {
		b.facts[key] = t
	}
	return t, err
}
