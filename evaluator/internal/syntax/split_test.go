package syntax

import (
	"slices"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for _, want := range [][]string{
		nil,
		{"a {\n  b {\n  }\n}\n", "\n# c\nd {}\n", "e {\n}"},
		{"a {\r\n}\r\n", "b {}\r\n", "\r\n"},
		{"a {\n  b = <<-EOT\n}\nc {}\n  EOT\n}\n", "d {}\n"},
		{"/*\n}\n*/\na {}\n", "b {}\n"},
		{"a {\nb = { c = 1 }\nd = \"<<E\"\n}\n", "e {}\n"},
	} {
		text := strings.Join(want, "")
		var got []string
		for _, span := range Split(text) {
			got = append(got, span.Text)
			if before := text[:span.Byte]; !strings.HasPrefix(text, before+span.Text) || span.Line != strings.Count(before, "\n") {
				t.Errorf("%q is misplaced: %+v", text, span)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
