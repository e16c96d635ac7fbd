package render

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// TypeText returns a type as the console's type function prints it.
func TypeText(ty cty.Type) string {
	var p typePrinter
	p.write(ty, "\n")
	return p.String()
}

type typePrinter struct{ strings.Builder }

// write takes the line break and the spaces that begin a line at the type's own level.
func (p *typePrinter) write(ty cty.Type, newline string) {
	inner := newline + "    "
	switch {
	case ty.IsObjectType():
		p.WriteString("object({")
		for _, name := range slices.Sorted(maps.Keys(ty.AttributeTypes())) {
			p.line(name+": ", ty.AttributeType(name), inner)
		}
		p.close(len(ty.AttributeTypes()) > 0, newline, "})")
	case ty.IsTupleType():
		p.WriteString("tuple([")
		for _, element := range ty.TupleElementTypes() {
			p.line("", element, inner)
		}
		p.close(ty.Length() > 0, newline, "])")
	case ty.IsCollectionType():
		p.WriteString(collectionKind(ty) + "(")
		element := ty.ElementType()
		ownLine := element.IsObjectType() || element.IsTupleType()
		if ownLine {
			p.line("", element, inner)
		} else {
			p.write(element, newline)
		}
		p.close(ownLine, newline, ")")
	default:
		p.WriteString(ty.FriendlyName())
	}
}

func (p *typePrinter) line(label string, ty cty.Type, newline string) {
	p.WriteString(newline + label)
	p.write(ty, newline)
	p.WriteByte(',')
}

func (p *typePrinter) close(afterLines bool, newline, brackets string) {
	if afterLines {
		p.WriteString(newline)
	}
	p.WriteString(brackets)
}

func collectionKind(ty cty.Type) string {
	switch {
	case ty.IsListType():
		return "list"
	case ty.IsSetType():
		return "set"
	default:
		return "map"
	}
}
