package show

import (
	"unicode/utf16"

	"github.com/hashicorp/hcl/v2"
)

// A Place is a range as the editor counts: in UTF-16 units, of which a line end is one, even as CRLF.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
	From int    `json:"from"`
	To   int    `json:"to"`
}

// PlaceIn returns where a range is among some files, or nil if it is in none of them.
func PlaceIn(files map[string]string, r hcl.Range) *Place { return new(placer).place(files, r) }

// A placer counts on from the last place that it found, since places are asked for in the order of the source.
type placer struct {
	file         string
	bytes, units int
}

func (p *placer) place(files map[string]string, r hcl.Range) *Place {
	text, ok := files[r.Filename]
	if !ok {
		return nil
	}
	start := min(r.Start.Byte, len(text))
	if p.file != r.Filename || p.bytes > start {
		*p = placer{file: r.Filename}
	}
	p.bytes, p.units = start, p.units+Units(text[p.bytes:start])
	return &Place{r.Filename, r.Start.Line, p.units, p.units + Units(Source(text, r))}
}

// Source returns the part of a text that a range covers.
func Source(text string, r hcl.Range) string {
	start := min(r.Start.Byte, len(text))
	return text[start:min(max(r.End.Byte, start), len(text))]
}

// Units returns a text's length as the editor counts.
func Units(text string) int {
	units := 0
	for i, r := range text {
		units += width(text, i, r)
	}
	return units
}

// ByteOffset returns the offset in bytes of what the editor calls units.
func ByteOffset(text string, units int) int {
	for i, r := range text {
		if units <= 0 {
			return i
		}
		units -= width(text, i, r)
	}
	return len(text)
}

func width(text string, i int, r rune) int {
	if r == '\r' && i+1 < len(text) && text[i+1] == '\n' {
		return 0
	}
	return utf16.RuneLen(r)
}
