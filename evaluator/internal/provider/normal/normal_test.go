package normal

import (
	"regexp"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
)

func TestRules(t *testing.T) {
	deep := strings.Repeat("[ ", 5000) + strings.Repeat("]", 5000)
	for _, c := range []struct {
		path     string
		rule     Rule
		from, to string
	}{
		{"**", Rule{Drop: []string{"null"}}, `{"a": null, "b": [null, {"c": null}]}`, `{"b":[{}]}`},
		{"*.a|b", Rule{Default: "[]"}, `[{"a": 1}, {"b": null}, 3]`, `[{"a":1,"b":[]},{"a":[],"b":[]},3]`},
		{"a.b", Rule{Default: "1"}, `{}`, `{}`},
		{"host", Rule{DefaultFrom: "port"}, `{"port": 80}`, `{"host":80,"port":80}`},
		{"*", Rule{Keys: []string{"hostPort"}}, `[{"HOSTPORT": 1, "x": 2}]`, `[{"hostPort":1}]`},
		{"*", Rule{OneOf: []string{`"tcp"`, `"udp"`}}, `["udp", "HTTP"]`, `["udp","tcp"]`},
		{"a", Rule{Convert: "list", SortBy: "n"}, `{"a": [{"n": "b"}, {"n": "a"}]}`, `{"a":[{"n":"a"},{"n":"b"}]}`},
		{"*", Rule{Convert: "string"}, `[true, 12345678901234567890]`, `["true","12345678901234567890"]`},
		{"", Rule{Pattern: regexp.MustCompile(`\.$`)}, `example.com.`, `example.com`},
		{"*", Rule{Convert: "upper"}, `["a"] and more`, `["a"] and more`},
		{"*", Rule{Sort: true}, deep, deep},
	} {
		if c.path != "" {
			c.rule.Path = strings.Split(c.path, ".")
		}
		if got := (Rules{c.rule}).Apply(cty.StringVal(c.from)).AsString(); got != c.to {
			t.Errorf("%.40s at %q became %.40s, want %.40s", c.from, c.path, got, c.to)
		}
	}
}

func TestAValueKeepsItsType(t *testing.T) {
	list := func(items ...cty.Value) cty.Value { return cty.ListVal(items) }
	a, b := cty.StringVal("a"), cty.StringVal("b")
	if got := (Rules{{Sort: true}}).Apply(list(b, a)); !got.RawEquals(list(a, b)) {
		t.Errorf("sorting gave %#v", got)
	}
	if got := (Rules{{Convert: "single"}}).Apply(list(a)); !got.RawEquals(list(a)) {
		t.Errorf("a rule that would change the type gave %#v", got)
	}
}
