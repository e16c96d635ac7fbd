package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/hclplay/hclplay/evaluator"
)

// maxRead stops an endless input. It is past the size that Parse refuses, which then names the limit.
const maxRead = 256 << 20

var (
	linkArgument = regexp.MustCompile(`^https?://|#(s|code)=`)
	linkAlone    = regexp.MustCompile(`^(https?://[^\s#]*)?#(s|code)=\S*\s*$`)
)

// load reads the scenario in a file, a folder, a link or standard input.
func load(source string, stdin io.Reader) (evaluator.Scenario, error) {
	if source == "-" {
		return read(stdin, "standard input")
	}
	file, err := os.Open(source)
	if err != nil {
		if linkArgument.MatchString(source) {
			return evaluator.ParseLink(source)
		}
		return evaluator.Scenario{}, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		s, err := evaluator.ParseFS(os.DirFS(source))
		return s, named(source, err)
	}
	return read(file, source)
}

func read(from io.Reader, name string) (evaluator.Scenario, error) {
	data, err := io.ReadAll(io.LimitReader(from, maxRead))
	if err != nil {
		return evaluator.Scenario{}, named(name, err)
	}
	s, err := parse(data, name)
	return s, named(name, err)
}

func parse(data []byte, name string) (evaluator.Scenario, error) {
	switch {
	case linkAlone.Match(data):
		return evaluator.ParseLink(string(data))
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return evaluator.Scenario{}, err
		}
		return evaluator.ParseFS(archive)
	}
	s, err := evaluator.Parse(data)
	if err == nil && strings.HasSuffix(strings.ToLower(name), ".tf.json") {
		// Parse took the JSON object for an expression.
		if code, ok := s.Cycles[0].Files["scratch.hcl"]; ok {
			s.Cycles[0].Files = map[string]string{"main.tf.json": code}
		}
	}
	return s, err
}

// rooted makes one of a scenario's folders its root module. It starts from that folder's state, as the real tool would.
func rooted(s evaluator.Scenario, root string) (evaluator.Scenario, error) {
	root = path.Clean(filepath.ToSlash(root))
	if root == path.Clean(s.Root) {
		return s, nil
	}
	s.Root, s.State = root, nil
	if state := s.Cycles[0].Files[path.Join(root, "terraform.tfstate")]; strings.TrimSpace(state) != "" {
		s.State = []byte(state)
	}
	return s, s.Check()
}

func named(name string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
