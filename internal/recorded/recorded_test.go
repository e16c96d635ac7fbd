package recorded

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func entry(t *testing.T, text string) Facts {
	t.Helper()
	var facts Facts
	if err := Decode([]byte(`{"cycle 1":`+text+`}`), &facts); err != nil {
		t.Fatal(err)
	}
	return facts
}

func TestCompare(t *testing.T) {
	for _, c := range []struct{ want, got, differs string }{
		{`{"a":1.0,"b":"<any>"}`, `{"a":1,"b":[2]}`, ""},
		{`{"a":"x-<any>"}`, `{"a":"x-1\n2"}`, ""},
		{`{"errors":["A"]}`, `{"errors":["A","B"]}`, ""},
		{`{"errors":[]}`, `{"errors":["B"]}`, "errors"},
		{`{"errors":["A","B"]}`, `{"errors":["A"]}`, "errors"},
		{`{"failed_checks":["A"]}`, `{"failed_checks":["A","B"]}`, "failed_checks"},
		{`{"a":"x-<any>"}`, `{"a":"x-"}`, "a"},
		{`{"a":"x.<any>"}`, `{"a":"xy1"}`, "a"},
		{`{"a":"<any>"}`, `{}`, "a"},
		{`{}`, `{"a":null}`, "a"},
		{`{"a":true}`, `{"a":1}`, "a"},
		{`{"a":"1"}`, `{"a":1}`, "a"},
		{`{"a":{}}`, `{"a":null}`, "a"},
		{`{"a":9007199254740993}`, `{"a":9007199254740992}`, "a"},
		{`{"text":["x"]}`, `{"text":["x","y"]}`, "text/1"},
		{`{"changes":1,"errors":[],"state":1}`, `{"changes":2,"errors":["A"],"state":2}`, "errors changes state"},
	} {
		paths := each(Compare(entry(t, c.want), entry(t, c.got)), func(d Difference) string { return strings.Join(d.Path[1:], "/") })
		if got := strings.Join(paths, " "); got != c.differs {
			t.Errorf("%s against %s differs at %q, want %q", c.got, c.want, got, c.differs)
		}
	}
}

func TestMerge(t *testing.T) {
	got := Merge([]Facts{
		entry(t, `{"same":1,"n":1,"id":"x-11111111-1111-1111-1111-111111111111","pet":"a b","l":[1],"text":["id = \"a b\" -> null"]}`),
		entry(t, `{"same":1,"n":2,"id":"x-22222222-2222-2222-2222-222222222222","pet":"a c","l":[],"text":["id = \"c\" -> null"]}`),
	})
	want := entry(t, `{"same":1,"n":"<any>","id":"x-<any>","pet":"<any>","l":"<any>","text":["id = <any> -> null"]}`)
	if !equal(object(got), object(want)) {
		t.Errorf("got %s", encode(got, ""))
	}
}

func TestRecordingStoresOnlyWhatDiffers(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.txtar")
	if err := os.WriteFile(path, []byte("engines: opentofu terraform\n-- cycle plan --\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	c, err := Read(path)
	if err != nil || !slices.Equal(c.Engines, []string{"opentofu", "terraform"}) {
		t.Fatal(c, err)
	}
	whole := Recording{"opentofu": {"a": "shared", "b": "x"}, "terraform": {"a": "shared", "b": "y"}}
	if err := c.Save(whole); err != nil {
		t.Fatal(err)
	}
	if stored, _ := os.ReadFile(c.recordingPath()); strings.Count(string(stored), "shared") != 1 {
		t.Errorf("stored %s", stored)
	}
	if read, err := c.Recording(); err != nil || encode(read, "") != encode(whole, "") {
		t.Errorf("read back %v, %v", read, err)
	}
}

func TestAddressEscapesItsKey(t *testing.T) {
	resource := Resource{Module: "module.m", Mode: "data", Type: "t", Name: "n"}
	if got := resource.Address(Instance{IndexKey: "<é🙂"}); got != `module.m.data.t.n["<\u00e9\ud83d\ude42"]` {
		t.Error(got)
	}
}
