package evaluator_test

import (
	"encoding/json"
	"testing"

	"github.com/hclplay/hclplay/evaluator"
	"github.com/hclplay/hclplay/internal/generate"
)

// FuzzRun checks that every scenario that can be read gets a result.
func FuzzRun(f *testing.F) {
	f.Add("a = [for s in [\"x\"] : upper(s)]\na[0]")
	f.Add("-- cycle apply --\n-- main.tf.json --\n{\"output\":{\"o\":{\"value\":\"${1}\"}}}\n-- console --\ntype(1)")
	for seed := range uint64(20) {
		f.Add(generate.Scenario(seed).Text())
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := evaluator.Parse([]byte(text))
		if err != nil {
			return
		}
		result, err := evaluator.Run(t.Context(), s, evaluator.Options{})
		if err != nil {
			if len(s.State) > 0 {
				return // Parse does not look inside a state
			}
			t.Fatal(err)
		}
		if _, err := json.Marshal(result); err != nil || len(result.Cycles) != len(s.Cycles) {
			t.Fatalf("%d cycles give %d results; encoding them: %v", len(s.Cycles), len(result.Cycles), err)
		}
	})
}
