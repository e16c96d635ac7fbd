package facts

import (
	"crypto/sha1"
	"encoding/hex"
	"encoding/json"
	"strings"
)

// Rewrites are the ways in which providers change a configured string before they plan it.
var Rewrites = map[string]func(string) string{
	"lower":    strings.ToLower,
	"upper":    strings.ToUpper,
	"trim":     strings.TrimSpace,
	"location": func(s string) string { return strings.ReplaceAll(strings.ToLower(s), " ", "") },
	"json":     NormalJSON,
	"sha1": func(s string) string {
		sum := sha1.Sum([]byte(s))
		return hex.EncodeToString(sum[:])
	},
}

// NormalJSON returns a JSON text with no spaces and with sorted keys. It returns any other text as it is.
func NormalJSON(text string) string {
	var document any
	if json.Unmarshal([]byte(text), &document) != nil {
		return text
	}
	normal, err := json.Marshal(document)
	if err != nil {
		return text
	}
	return string(normal)
}
