package inventory

import (
	"strings"
	"testing"
)

const tfstate = `{"version": 4, "resources": [
  {"mode": "data", "type": "local_file", "name": "foo", "instances": [{"attributes": {"filename": "./foo"}}]},
  {"mode": "managed", "type": "local_file", "name": "bar", "instances": [{"attributes": {"filename": "./bar"}}]},
  {"module": "module.app[\"x\"].module.db", "mode": "managed", "type": "acme-host", "name": "a", "instances": [
    {"index_key": "{{k}}", "attributes": {"nic": [{"ip": {"value": "2001:db8::1", "type": "string"}}]}},
    {"index_key": "old", "deposed": "00000001", "attributes": {"nic": [{"ip": "old"}]}},
    {"index_key": "same", "attributes": {"nic": [{"ip": "2001:db8::1"}]}},
    {"index_key": "range", "attributes": {"nic": [{"ip": "web[1:9]"}]}},
    {"index_key": "none", "attributes": {"nic": []}},
    {"index_key": "secret", "attributes": {"nic": [{"ip": "hunter2"}]}, "sensitive_attributes": [[{"type": "get_attr", "value": "nic"}]]}
  ]}
]}`

func build(t *testing.T, f Filter, attribute string) *Inventory {
	t.Helper()
	inventory, err := Build([]byte(tfstate), f, attribute)
	if err != nil {
		t.Fatal(err)
	}
	return inventory
}

func TestDataSourcesAreLeftOutUnlessAskedFor(t *testing.T) {
	const top, data, managed = "@all:\n  |--@ungrouped:\n", "  |--@data_local_file:\n  |  |--./foo\n", "  |--@local_file:\n  |  |--./bar\n"
	for mode, want := range map[string]string{"": top + managed, "data": top + data, "any": top + data + managed} {
		if got := build(t, Filter{Mode: mode}, "filename").Graph(); got != want {
			t.Errorf("mode %q gave\n%s", mode, got)
		}
	}
	if _, err := Build([]byte(tfstate), Filter{Mode: "all"}, "id"); err == nil {
		t.Error("an unknown mode was accepted")
	}
}

func TestOnlyPlainNamesBecomeHosts(t *testing.T) {
	inventory := build(t, Filter{}, "nic.0.ip")
	want := `all:
  children:
    "acme_host":
      hosts:
        "2001:db8::1":
          terraform_address: !unsafe "module.app[\"x\"].module.db.acme-host.a[\"{{k}}\"]"
`
	if got := inventory.YAML(); got != want {
		t.Errorf("got\n%s", got)
	}
	if skipped := strings.Join(inventory.Skipped, "\n"); len(inventory.Skipped) != 3 || strings.Contains(skipped, "hunter2") {
		t.Errorf("skipped:\n%s", skipped)
	}
}

func TestAModuleCoversItsInstancesAndWhatIsBelow(t *testing.T) {
	for module, want := range map[string]bool{
		"": true, "module.app": true, `module.app["x"]`: true, "module.app.module.db": true,
		Root: false, "module.ap": false, `module.app["y"]`: false, "module.db": false,
	} {
		if (Filter{Module: module}).Matches("managed", "a", `module.app["x"].module.db`) != want {
			t.Errorf("%q: want %v", module, want)
		}
	}
}
