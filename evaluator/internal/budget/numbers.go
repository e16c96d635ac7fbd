package budget

import (
	"strconv"
	"strings"
)

// HugeNumber reports whether text reads as a number that is past the limit. Parsing or printing such
// a number takes seconds inside one library call, so it must be caught while it is still text.
func HugeNumber(text string) bool {
	if text == "" || !strings.ContainsRune("0123456789+-.", rune(text[0])) {
		return false
	}
	mantissa, exponent := text, ""
	if i := strings.IndexAny(text, "eEpP"); i >= 0 {
		mantissa, exponent = text[:i], text[i+1:]
	}
	if !digits(strings.Replace(mantissa, ".", "", 1)) || (exponent != "" && !digits(exponent)) {
		return false
	}
	// Out of range, Atoi gives the nearest int.
	n, _ := strconv.Atoi(exponent)
	return len(mantissa) > Exponent+2 || n > Exponent || n < -Exponent
}

func digits(s string) bool {
	s = strings.TrimLeft(s, "+-")
	return s != "" && strings.Trim(s, "0123456789") == ""
}
