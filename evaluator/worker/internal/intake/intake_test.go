package intake

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestSiftLeavesOutWhatToolsKeep(t *testing.T) {
	var files []File
	for _, name := range strings.Fields("p/main.tf p/user.sh p/.git/HEAD p/.terraform/providers/x p/terraform.tfstate.backup") {
		files = append(files, File{Name: name})
	}
	got, err := Sift(files)
	if slices.Sort(got); err != nil || !slices.Equal(got, []string{"p/main.tf", "p/user.sh"}) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := Sift([]File{{Name: "../main.tf"}}); err == nil {
		t.Error("a name that leaves the folder was taken")
	}
}

func TestRead(t *testing.T) {
	const state = `{"version":4,"lineage":"x"}`
	for _, c := range []struct {
		files   []string
		partial bool
		want    string
	}{
		{[]string{"p/main.tf", "", "p/terraform.tfstate", state}, false, "whole [main.tf] with state"},
		{[]string{"p/main.tf", ""}, true, "partial [p/main.tf]"},
		{[]string{"prod.tfvars", "a = 1"}, false, "partial [prod.tfvars]"},
		{[]string{"pulled.json", state}, false, "partial [] with state"},
		{[]string{"main.tf.json", `{"locals":{"cycles":1}}`}, false, "whole [main.tf.json]"},
		{[]string{"a.txtar", "-- b.tf --\n"}, false, "whole [b.tf]"},
		{[]string{"a.tfstate", state, "b.tfstate", state}, false, "b.tfstate is a second state"},
		{[]string{"photos/a.txt", ""}, false, "the folder has no .tf files"},
	} {
		var files []File
		var contents []byte
		for pair := range slices.Chunk(c.files, 2) {
			files, contents = append(files, File{pair[0], len(pair[1])}), append(contents, pair[1]...)
		}
		drop, err := Read(files, contents, c.partial)
		if err != nil && !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%v: %v", c.files, err)
		}
		if err != nil {
			continue
		}
		got := fmt.Sprint(map[bool]string{false: "whole ", true: "partial "}[drop.Partial], slices.Sorted(maps.Keys(drop.Scenario.Cycles[0].Files)))
		if drop.Scenario.State != nil {
			got += " with state"
		}
		if got != c.want {
			t.Errorf("%v: got %s, want %s", c.files, got, c.want)
		}
	}
}
