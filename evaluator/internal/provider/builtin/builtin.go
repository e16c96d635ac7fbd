// Package builtin simulates the provider that is part of Terraform and OpenTofu themselves.
package builtin

import (
	"github.com/hclplay/hclplay/evaluator/internal/funcs"
	"github.com/hclplay/hclplay/evaluator/internal/provider"
)

// Provider returns the provider.
func Provider() *provider.Provider {
	return &provider.Provider{Name: "terraform", Types: []*provider.Type{data(), remoteState()}, Functions: funcs.Builtin}
}
