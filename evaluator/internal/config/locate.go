package config

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// pieceMark joins a file's name to a piece's number, in the ranges of that piece.
const pieceMark = "\x00"

// A place is where a piece stands in its file in this configuration.
type place struct {
	file       string
	byte, line int
}

// Locate turns a range that is relative to a block into one in its file. Any other is returned as it is.
func (c *Config) Locate(r hcl.Range) hcl.Range {
	p, ok := c.places[r.Filename]
	if !ok {
		return r
	}
	shift := func(pos hcl.Pos) hcl.Pos {
		return hcl.Pos{Line: pos.Line + p.line, Column: pos.Column, Byte: pos.Byte + p.byte}
	}
	return hcl.Range{Filename: p.file, Start: shift(r.Start), End: shift(r.End)}
}

// FileOf returns the name of the file that a range of either kind is in.
func FileOf(r hcl.Range) string {
	name, _, _ := strings.Cut(r.Filename, pieceMark)
	return name
}

// Text returns the source of a range of either kind.
func (c *Config) Text(r hcl.Range) string {
	r = c.Locate(r)
	if text := c.Files[r.Filename]; r.Start.Byte <= r.End.Byte && r.End.Byte <= len(text) {
		return text[r.Start.Byte:r.End.Byte]
	}
	return ""
}

var printedRange = regexp.MustCompile(pieceMark + `\d+:(\d+)(,\d+-\d+(,\d+)?)?`)

// Located returns a copy of a diagnostic with its ranges in their files, those printed in its detail too.
func (c *Config) Located(d *hcl.Diagnostic) *hcl.Diagnostic {
	located := *d
	if d.Subject != nil {
		located.Subject = c.Locate(*d.Subject).Ptr()
	}
	if d.Context != nil {
		located.Context = c.Locate(*d.Context).Ptr()
	}
	if strings.Contains(d.Detail, pieceMark) {
		located.Detail = printedRange.ReplaceAllStringFunc(d.Detail, c.locatePrinted)
	}
	return &located
}

func (c *Config) locatePrinted(printed string) string {
	number, _, _ := strings.Cut(printed, ":")
	line, _ := strconv.Atoi(printedRange.FindStringSubmatch(printed)[1])
	if c.lines == nil {
		c.lines = make(map[string]int, len(c.places))
		for name, p := range c.places {
			c.lines[name[len(p.file):]] = p.line
		}
	}
	return ":" + strconv.Itoa(line+c.lines[number])
}
