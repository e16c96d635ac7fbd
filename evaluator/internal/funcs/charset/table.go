package charset

import (
	"strings"
	"unicode/utf8"
)

// A code is the one to three bytes of a character, as a big-endian number.
type code int32

const noCode code = -1

// A table is an encoding with no state, in which no character's bytes begin another's.
type table struct {
	Names []string `json:"names"`
	// Runs holds the characters of consecutive codes, by the first code.
	Runs map[code]string `json:"runs"`
	// Clusters holds the codes that stand for more than one character.
	Clusters map[code]string `json:"clusters,omitempty"`
	// Codes holds each character that is not written as the lowest code that stands for it.
	Codes map[rune]code `json:"codes,omitempty"`

	texts map[code]string
	codes map[rune]code
}

func (t *table) unpacked() *table {
	if t.texts != nil {
		return t
	}
	t.texts, t.codes = map[code]string{}, map[rune]code{}
	for next, run := range t.Runs {
		for _, r := range run {
			t.texts[next] = string(r)
			if lowest, ok := t.codes[r]; !ok || next < lowest {
				t.codes[r] = next
			}
			next++
		}
	}
	for c, cluster := range t.Clusters {
		t.texts[c] = cluster
	}
	for r, c := range t.Codes {
		t.codes[r] = c
	}
	return t
}

func (c code) appendTo(b []byte) []byte {
	if c > 0xff {
		b = (c >> 8).appendTo(b)
	}
	return append(b, byte(c))
}

func (t *table) Encode(text string) (encoded []byte, ok bool) {
	for _, r := range text {
		c, ok := t.codes[r]
		if !ok || c == noCode {
			return nil, false
		}
		encoded = c.appendTo(encoded)
	}
	return encoded, true
}

func (t *table) Decode(encoded []byte) string {
	var decoded strings.Builder
	var pending code
	for _, b := range encoded {
		pending = pending<<8 | code(b)
		if text, ok := t.texts[pending]; ok {
			decoded.WriteString(text)
			pending = 0
		} else if pending > 0xffff {
			break
		}
	}
	if pending != 0 {
		decoded.WriteRune(utf8.RuneError)
	}
	return decoded.String()
}
