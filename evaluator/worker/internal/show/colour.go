package show

import "strings"

// OneLine joins the lines of a text, with one space wherever there was white space.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

var placeholders = []Span{
	{unknownText, Unknown}, {sensitiveText, Sensitive}, {"(sensitive)", Sensitive}, {ephemeralText, Sensitive},
}

var words = map[string]Look{"null": Null, "true": Keyword, "false": Keyword}

// Colour gives their looks to the values in text that the console or a plan has printed.
func Colour(text string) Spans {
	spans, plain := Spans{}, 0
	for i := 0; i < len(text); {
		length, look := token(text[i:])
		if look != Plain {
			spans = spans.Add(text[plain:i], Plain).Add(text[i:i+length], look)
			plain = i + length
		}
		i += length
	}
	return spans.Add(text[plain:], Plain)
}

// token returns the length and the look of what text starts with.
func token(text string) (int, Look) {
	switch c := text[0]; {
	case c == '"':
		return quoted(text), String
	case strings.HasPrefix(text, "<<") && strings.Contains(text, "\n"):
		return heredoc(text), String
	case c == '(':
		for _, p := range placeholders {
			if strings.HasPrefix(text, p.Text) {
				return len(p.Text), p.Look
			}
		}
	case c >= '0' && c <= '9':
		return word(text), Number
	case c >= 'a' && c <= 'z', c >= 'A' && c <= 'Z', c == '_':
		length := word(text)
		return length, words[text[:length]]
	}
	return 1, Plain
}

func word(text string) int {
	if end := strings.IndexAny(text, " \n,()[]{}\""); end >= 0 {
		return end
	}
	return len(text)
}

func quoted(text string) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"', '\n':
			return i + 1
		}
	}
	return len(text)
}

func heredoc(text string) int {
	first, rest, _ := strings.Cut(text, "\n")
	delimiter, length := strings.TrimLeft(first, "<-"), len(first)+1
	for line := range strings.Lines(rest) {
		if strings.Trim(line, " ,\n") == delimiter {
			return length + strings.Index(line, delimiter) + len(delimiter)
		}
		length += len(line)
	}
	return length
}

// Lines splits a text at its line ends.
func (s Spans) Lines() []Spans {
	lines := []Spans{{}}
	for _, span := range s {
		for i, piece := range strings.Split(span.Text, "\n") {
			if i > 0 {
				lines = append(lines, Spans{})
			}
			lines[len(lines)-1] = lines[len(lines)-1].Add(piece, span.Look)
		}
	}
	return lines
}
