package world

import (
	"maps"
	"slices"
	"strings"

	"github.com/hclplay/hclplay/internal/facts"
)

// Needs names the assets that a cycle's files and a starting state may need. It reads them as plain text,
// so it is quick, and works on a file that does not parse.
func Needs(files map[string]string, state []byte) []string {
	needs := map[string]bool{}
	for name, text := range files {
		if strings.Contains(name, ".tf") || strings.Contains(name, ".tofu") || strings.HasSuffix(name, ".hcl") {
			addNeeds(needs, text)
		}
	}
	addNeeds(needs, string(state))
	return slices.Sorted(maps.Keys(needs))
}

func addNeeds(needs map[string]bool, text string) {
	for _, name := range facts.Providers {
		for at := 0; ; {
			i := strings.Index(text[at:], name)
			if i < 0 {
				break
			}
			start := at + i
			at = len(text) - len(strings.TrimLeft(text[start:], "abcdefghijklmnopqrstuvwxyz0123456789_"))
			if word := text[start:at]; !isLabel(text[:start]) {
				continue
			} else if strings.HasPrefix(word, name+"_") {
				needs[facts.IndexName(name)], needs[facts.PieceName(name, word)] = true, true
			} else if word == name && !strings.HasPrefix(text[at:], ":") {
				needs[facts.IndexName(name)] = true
			}
		}
	}
}

// isLabel reports whether what follows a text may be the name of a type or a provider, and not a reference.
func isLabel(before string) bool {
	unquoted, quoted := strings.CutSuffix(before, `"`)
	word := strings.TrimRight(unquoted, " \t")
	if quoted {
		return !strings.HasSuffix(word, "variable") && !strings.HasSuffix(word, "output")
	}
	return strings.HasSuffix(before, "hashicorp/") || word != unquoted &&
		slices.ContainsFunc([]string{"resource", "data", "ephemeral", "provider"}, func(k string) bool { return strings.HasSuffix(word, k) })
}
