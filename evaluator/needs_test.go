package evaluator_test

import (
	"io/fs"
	"reflect"
	"testing"
	"testing/fstest"

	"github.com/hclplay/hclplay/evaluator"
	"github.com/hclplay/hclplay/evaluator/internal/assets"
)

func TestNeedsNamesEnoughAssets(t *testing.T) {
	s, err := evaluator.Parse([]byte(`resource "aws_instance" "a" { ami = textencodebase64("é", "windows-1252") }`))
	if err != nil {
		t.Fatal(err)
	}
	with := func(supplied fs.FS) *evaluator.Result {
		result, err := evaluator.Run(t.Context(), s, evaluator.Options{Assets: supplied})
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	needed := fstest.MapFS{}
	for _, name := range evaluator.Needs(s) {
		data, err := assets.FS.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		needed[name] = &fstest.MapFile{Data: data}
	}
	want := with(nil)
	if !reflect.DeepEqual(with(needed), want) {
		t.Errorf("with only %q, the result differs", evaluator.Needs(s))
	}
	if reflect.DeepEqual(with(fstest.MapFS{}), want) {
		t.Error("the scenario reads no asset, so it shows nothing")
	}
}
