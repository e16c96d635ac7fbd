// Package noise sorts the differences between two JSON documents into those that clouds make when they store
// one, and those that change its meaning. It goes by habit, not by any provider's rules, so it is a guess.
package noise

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A document is a map[string]any, an []any, a string, a json.Number, a bool, nil or an Opaque.

// An Opaque stands for a value that cannot be seen, as in "(sensitive value)". Two are equal if their texts are.
type Opaque string

// NotShown stands for what a plan hides because it does not change.
const NotShown = Opaque("(not shown)")

// Partial is a key that, in an object, says that it has other members that cannot be seen.
const Partial = "\x00partial"

// Absent is a member that even a partial object is known not to have.
type Absent struct{}

// A Kind is a kind of difference.
type Kind string

// The kinds. All but the first two are noise.
const (
	Real      Kind = "real"
	Unseen    Kind = "unseen"    // one side cannot be seen, so it may be real
	Reordered Kind = "reordered" // the same elements in another order
	Null      Kind = "null"      // null against nothing
	Empty     Kind = "empty"     // [] or {} against null or nothing
	Default   Kind = "default"   // a known default against null or nothing
	Spelling  Kind = "spelling"  // 80 against "80", "a" against ["a"], an account id against its ARN
	Spacing   Kind = "spacing"   // the same document in other text
)

// IsNoise reports whether a difference of this kind leaves the meaning as it was.
func (k Kind) IsNoise() bool { return k != Real && k != Unseen }

// A Finding is one difference.
type Finding struct {
	Kind Kind `json:"kind"`
	// Path reads like [name="web"].portMappings[0].protocol. It is empty for the whole document.
	Path string `json:"path"`
	// From and To are JSON, or empty for a side that has nothing there.
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
}

var (
	// defaults are what ECS and IAM fill in, as JSON, by key.
	defaults = map[string]string{
		"essential": "true", "cpu": "0", "protocol": `"tcp"`, "hostPort": "0", "interval": "30", "retries": "3", "timeout": "5",
		"Sid": `""`, "Version": `"2008-10-17"`,
	}
	// ordered are the keys whose lists mean something else in another order.
	ordered = []string{"args", "command", "dnsSearchDomains", "dnsServers", "entryPoint", "entrypoint", "environmentFiles", "steps", "widgets"}
	// identifying are the keys by which an element can be found again in a list.
	identifying = []string{"name", "Name", "Sid", "key", "Key", "id", "Id", "containerPort"}
	accountRoot = regexp.MustCompile(`^arn:[a-z-]+:iam::([0-9]{12}):root$`)
)

// mostOfAKind bounds the findings of each kind.
const mostOfAKind = 1000

// longestStep bounds one step of a path.
const longestStep = 100

// Compare returns the differences between two documents, in the order of the second.
func Compare(before, after any) []Finding {
	c := comparison{counts: map[Kind]int{}}
	c.compare("", "", before, after)
	return c.findings
}

type comparison struct {
	findings []Finding
	counts   map[Kind]int
}

func (c *comparison) note(kind Kind, path string, before, after any) {
	if c.counts[kind]++; c.counts[kind] <= mostOfAKind {
		c.findings = append(c.findings, Finding{kind, path, spell(before), spell(after)})
	}
}

func (c *comparison) compare(path, key string, before, after any) {
	beforeObject, wasObject := before.(map[string]any)
	afterObject, isObject := after.(map[string]any)
	beforeList, wasList := before.([]any)
	afterList, isList := after.([]any)
	_, wasOpaque := before.(Opaque)
	_, isOpaque := after.(Opaque)
	switch {
	case wasObject && isObject:
		c.objects(path, beforeObject, afterObject)
	case wasList && isList:
		c.lists(path, key, beforeList, afterList)
	case wasOpaque || isOpaque:
		if !wasOpaque || !isOpaque || before != after {
			c.note(Unseen, path, before, after)
		}
	case spell(before) == spell(after):
	case essence(before) == essence(after):
		c.note(Spelling, path, before, after)
	default:
		c.note(Real, path, before, after)
	}
}

func (c *comparison) objects(path string, before, after map[string]any) {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		from, to := member(before, key), member(after, key)
		below := fmt.Sprintf("%s.%.*s", path, longestStep, key)
		fromKind, toKind := vacancy(before, key), vacancy(after, key)
		switch {
		case key == Partial:
		case fromKind == "" || toKind == "" || (fromKind == Unseen && toKind == Unseen) || spell(from) == spell(to):
			c.compare(below, key, from, to)
		case fromKind == Null || toKind == Unseen:
			c.note(toKind, below, from, to)
		default:
			c.note(fromKind, below, from, to)
		}
	}
}

func member(object map[string]any, key string) any {
	if v, ok := object[key]; ok {
		return v
	}
	if _, partial := object[Partial]; partial {
		return NotShown
	}
	return Absent{}
}

// vacancy returns the way in which a member says nothing, or nothing if it says something.
func vacancy(object map[string]any, key string) Kind {
	switch v := member(object, key).(type) {
	case nil, Absent:
		return Null
	case []any:
		if len(v) == 0 {
			return Empty
		}
	case map[string]any:
		if len(v) == 0 {
			return Empty
		}
	default:
		if spell(v) == defaults[key] {
			return Default
		}
		// With awsvpc networking, a host port is the container's.
		if port := member(object, "containerPort"); key == "hostPort" && spell(port) == spell(v) {
			return Default
		} else if key == "hostPort" && port == NotShown {
			return Unseen
		}
	}
	return ""
}

// essence spells a document without its noise, so that two that differ only in noise are spelt alike.
func essence(document any) string { return spell(strip("", document)) }

func strip(key string, document any) any {
	switch v := document.(type) {
	case map[string]any:
		kept := map[string]any{}
		for key, member := range v {
			if kind := vacancy(v, key); kind == "" || kind == Unseen {
				kept[key] = strip(key, member)
			}
		}
		return kept
	case []any:
		if len(v) == 1 {
			return strip(key, v[0])
		}
		elements := make([]string, len(v))
		for i := range v {
			elements[i] = essence(v[i])
		}
		if !slices.Contains(ordered, key) {
			slices.Sort(elements)
		}
		return Opaque("[" + strings.Join(elements, ",") + "]")
	case string:
		return accountRoot.ReplaceAllString(v, "$1")
	case json.Number, bool:
		return spell(v)
	default:
		return v
	}
}
