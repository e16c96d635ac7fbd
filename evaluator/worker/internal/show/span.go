// Package show turns values, ranges and actions into what the page draws. It never shows a sensitive value.
package show

import (
	"strings"
	"unicode/utf8"
)

// A Look is a class of the page's style sheet.
type Look string

// The looks.
const (
	Plain     Look = ""
	Quiet     Look = "quiet"
	Name      Look = "name"
	Keyword   Look = "keyword"
	String    Look = "string"
	Number    Look = "number"
	Null      Look = "null"
	Unknown   Look = "unknown"
	Sensitive Look = "sensitive"
	Error     Look = "error"
	Warning   Look = "warning"
	Hint      Look = "hint"
	Create    Look = "create"
	Update    Look = "update"
	Replace   Look = "replace"
	Destroy   Look = "destroy"
	Read      Look = "read"
	Move      Look = "move"

	// These are for whole rows.
	Heading Look = "heading"
	Added   Look = "added"
	Removed Look = "removed"
)

// A Span is a piece of text with one look.
type Span struct {
	Text string `json:"text"`
	Look Look   `json:"look,omitempty"`
}

// Spans is a text of several looks.
type Spans []Span

// Say returns a text of one look.
func Say(text string, look Look) Spans { return Spans{{text, look}} }

// Add appends text.
func (s Spans) Add(text string, look Look) Spans {
	if last := len(s) - 1; last >= 0 && s[last].Look == look && len(s[last].Text) < 80 {
		s[last].Text += text
		return s
	}
	if text == "" {
		return s
	}
	return append(s, Span{text, look})
}

func (s Spans) String() string {
	var b strings.Builder
	for _, span := range s {
		b.WriteString(span.Text)
	}
	return b.String()
}

// Cut shortens text to about width bytes, and says so with an ellipsis.
func Cut(text string, width int) string {
	if len(text) <= width {
		return text
	}
	for width > 0 && !utf8.RuneStart(text[width]) {
		width--
	}
	return text[:width] + "…"
}
