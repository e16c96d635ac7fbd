package value

import (
	"errors"
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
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
