// Package addr holds the addresses of modules, resources and their instances.
package addr

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/zclconf/go-cty/cty"
)

// KeyKind says how the instances of a block are told apart.
type KeyKind uint8

// The kinds of key.
const (
	NoKey     KeyKind = iota
	IntKey            // count
	StringKey         // for_each
)

// A Key picks one instance of a block. The zero Key is that of a block with neither count nor for_each.
type Key struct {
	Kind KeyKind
	Int  int
	Str  string
}

// Index returns the key of an instance made by count.
func Index(i int) Key { return Key{Kind: IntKey, Int: i} }

// Name returns the key of an instance made by for_each.
func Name(s string) Key { return Key{Kind: StringKey, Str: s} }

// String returns the key as it ends an address: [0], ["a"] or nothing.
func (k Key) String() string {
	switch k.Kind {
	case IntKey:
		return "[" + strconv.Itoa(k.Int) + "]"
	case StringKey:
		return "[" + Quote(k.Str) + "]"
	default:
		return ""
	}
}

// Value returns what count.index or each.key is for the key.
func (k Key) Value() cty.Value {
	if k.Kind == IntKey {
		return cty.NumberIntVal(int64(k.Int))
	}
	return cty.StringVal(k.Str)
}

// Compare orders keys: none, then numbers, then strings.
func (k Key) Compare(other Key) int {
	return cmp.Or(cmp.Compare(k.Kind, other.Kind), cmp.Compare(k.Int, other.Int), cmp.Compare(k.Str, other.Str))
}

var escapes = map[rune]string{'\n': `\n`, '\r': `\r`, '\t': `\t`, '"': `\"`, '\\': `\\`}

// Quote writes a string as an HCL literal.
func Quote(s string) string {
	var b strings.Builder
	b.WriteByte('"')
	for i, r := range s {
		switch {
		case r < ' ' && escapes[r] != "", r == '"', r == '\\':
			b.WriteString(escapes[r])
		case (r == '$' || r == '%') && strings.HasPrefix(s[i+1:], "{"):
			b.WriteRune(r)
			b.WriteRune(r)
		case unicode.IsPrint(r):
			b.WriteRune(r)
		case r < 0x10000:
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			fmt.Fprintf(&b, `\U%08x`, r)
		}
	}
	b.WriteByte('"')
	return b.String()
}

// A Step is one module call on the way down from the root module.
type Step struct {
	Name string
	Key  Key
}

// A Module is the address of a module instance. The root module's is empty.
type Module []Step

// Child returns the address of an instance of a call in this module.
func (m Module) Child(name string, key Key) Module { return append(m[:len(m):len(m)], Step{name, key}) }

// Static returns the address with no keys, which names the module in the configuration.
func (m Module) Static() Module {
	static := make(Module, len(m))
	for i, step := range m {
		static[i].Name = step.Name
	}
	return static
}

// Prefix returns what starts the address of anything in the module: "module.a[0]." or nothing.
func (m Module) Prefix() string {
	var b strings.Builder
	for _, step := range m {
		b.WriteString("module." + step.Name + step.Key.String() + ".")
	}
	return b.String()
}

func (m Module) String() string { return strings.TrimSuffix(m.Prefix(), ".") }

// Compare orders modules as plans do: the shallower first, then step by step.
func (m Module) Compare(other Module) int {
	return cmp.Or(cmp.Compare(len(m), len(other)), slices.CompareFunc(m, other, func(a, b Step) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), a.Key.Compare(b.Key))
	}))
}

// A Mode is the kind of a resource, spelt as in state and plan JSON.
type Mode string

// The modes.
const (
	Managed   Mode = "managed"
	Data      Mode = "data"
	Ephemeral Mode = "ephemeral"
)

// A Resource names a resource block within its module.
type Resource struct {
	Mode       Mode
	Type, Name string
}

func (r Resource) String() string {
	if r.Mode == Managed {
		return r.Type + "." + r.Name
	}
	return string(r.Mode) + "." + r.Type + "." + r.Name
}

// An Instance is the whole address of a resource instance.
type Instance struct {
	Module   Module
	Resource Resource
	Key      Key
}

func (i Instance) String() string { return i.Block() + i.Key.String() }

// Block returns the address without the instance's own key.
func (i Instance) Block() string { return i.Module.Prefix() + i.Resource.String() }

// Static returns the address with no keys at all, which names the block in the configuration.
func (i Instance) Static() string { return i.Module.Static().Prefix() + i.Resource.String() }

// Compare orders instances as plans do. Data sources come before managed resources.
func (i Instance) Compare(other Instance) int {
	a, b := i.Resource, other.Resource
	return cmp.Or(i.Module.Compare(other.Module), cmp.Compare(a.Mode, b.Mode), cmp.Compare(a.Type, b.Type),
		cmp.Compare(a.Name, b.Name), i.Key.Compare(other.Key))
}
