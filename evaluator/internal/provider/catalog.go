package provider

import "github.com/hclplay/hclplay/evaluator/internal/addr"

// A Catalog is every provider and type that one cycle can use.
//
// A source is a provider's address with no host, as in "hashicorp/aws" or "builtin/terraform".
// The pointers that a catalog returns stay the same from run to run while nothing that shapes them
// changes, and change when something does, so a cache may compare them.
type Catalog interface {
	// Provider never returns nil: a provider that is not known is inferred.
	Provider(source string) *Provider
	// Type returns nil when the provider is known and has no such type.
	Type(source string, mode addr.Mode, name string) *Type
	// Types lists the types for completion and suggestions. One whose schema is not loaded has only
	// Mode, Name and Level.
	Types() []*Type
}
