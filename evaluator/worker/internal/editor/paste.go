package editor

import (
	"strings"

	"github.com/hclplay/hclplay/evaluator/internal/scenario"
)

// Pasted returns pasted code as a file of it would be read: with no byte-order mark, fence or common indentation.
// A paste that is only a part of its file keeps its indentation, unless it is in a fence.
func Pasted(file, text string, partial bool) string {
	clean, err := scenario.Clean([]byte(text))
	if err != nil || !scenario.IsSource(file) || (partial && !scenario.IsFenced(text)) {
		return text
	}
	// Only a heredoc has need of a final newline.
	if clean == text+"\n" && !endsHeredoc(clean) {
		return text
	}
	return clean
}

func endsHeredoc(text string) bool {
	text = strings.TrimSuffix(text, "\n")
	marker := strings.TrimSpace(text[strings.LastIndexByte(text, '\n')+1:])
	return strings.Contains(text, "<<"+marker+"\n") || strings.Contains(text, "<<-"+marker+"\n")
}
