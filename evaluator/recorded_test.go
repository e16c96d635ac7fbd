package evaluator_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/hclplay/hclplay/internal/recorded"
)

// TestRecorded holds the evaluator to what the real tools did with each case under testdata.
func TestRecorded(t *testing.T) {
	paths, err := recorded.Find("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		name := strings.TrimPrefix(filepath.ToSlash(path), "testdata/")
		t.Run(strings.TrimSuffix(name, filepath.Ext(name)), func(t *testing.T) {
			t.Parallel()
			c, err := recorded.Read(path)
			if err != nil {
				t.Fatal(err)
			}
			recording, err := c.Recording()
			if err != nil {
				t.Fatal(err)
			}
			for _, engine := range c.Engines {
				result, err := recorded.Simulate(t.Context(), c.On(engine))
				if err != nil {
					t.Fatalf("%s: %v", engine, err)
				}
				for _, difference := range c.Compare(recording, engine, result) {
					t.Errorf("%s: %s", engine, difference)
				}
			}
		})
	}
}
