package value

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
)

// Convert is convert.Convert, but costs nothing where there is nothing to do.
func Convert(v cty.Value, ty cty.Type) (cty.Value, error) {
	if ty == cty.DynamicPseudoType {
		return v, nil
	}
	return convert.Convert(v, ty)
}

// Describe returns a conversion's error, led by the path at which it failed.
func Describe(err error) string {
	var at cty.PathError
	if errors.As(err, &at) && len(at.Path) > 0 {
		return fmt.Sprintf("at %s, %s", strings.TrimPrefix(PathText(at.Path), "."), err)
	}
	return err.Error()
}

// PathText writes a path as it would follow a reference, as in .tags["a b"][0].
func PathText(path cty.Path) string {
	var b strings.Builder
	for _, step := range path {
		switch step := step.(type) {
		case cty.GetAttrStep:
			if hclsyntax.ValidIdentifier(step.Name) {
				b.WriteString("." + step.Name)
			} else {
				b.WriteString(addr.Name(step.Name).String())
			}
		case cty.IndexStep:
			if key, ok := addr.KeyOf(step.Key); ok {
				b.WriteString(key.String())
			} else {
				b.WriteString("[…]")
			}
		}
	}
	return b.String()
}
