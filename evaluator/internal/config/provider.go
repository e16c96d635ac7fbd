package config

import (
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/diag"
	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/syntax"
)

// A ProviderRef names a provider configuration, as in aws or aws.west.
type ProviderRef struct {
	Name, Alias string
	Range       hcl.Range
}

func (r ProviderRef) String() string {
	if r.Alias == "" {
		return r.Name
	}
	return r.Name + "." + r.Alias
}

func (d *decoder) providerRef(expr hcl.Expression) ProviderRef {
	ref := ProviderRef{Range: expr.Range()}
	var steps hcl.Traversal
	if address := addressOf(d.unquoted(expr, "references")); address != nil {
		steps = address.Steps
	}
	if len(steps) == 3 && syntax.StepName(steps[2]) == "" && d.engine.Has(engine.ProviderForEach) {
		steps = steps[:2]
	}
	if len(steps) == 0 || len(steps) > 2 || syntax.StepName(steps[len(steps)-1]) == "" {
		d.Error(expr.Range(), "Invalid provider configuration reference", "A provider is written as NAME or NAME.ALIAS, and cannot be computed.")
		return ref
	}
	ref.Name = steps.RootName()
	if len(steps) == 2 {
		ref.Alias = syntax.StepName(steps[1])
	}
	return ref
}

// A Provider is a provider block.
type Provider struct {
	Decl
	Ref  ProviderRef
	Body hcl.Body
	// Repeated is true if it has for_each, which is not simulated.
	Repeated bool
}

func (p *Provider) key() string              { return "provider." + p.Ref.String() }
func (p *Provider) duplicateSummary() string { return "Duplicate provider configuration" }
func (p *Provider) addTo(m *Module)          { m.Providers = append(m.Providers, p) }

func (d *decoder) provider(b *hcl.Block) *Provider {
	content, rest := d.partial(b.Body, argument("alias"), argument("version"), argument("count"), argument("for_each"),
		argument("depends_on"), argument("source"), block("_"), block("lifecycle"), block("locals"))
	p := &Provider{Ref: ProviderRef{b.Labels[0], d.text(content, "alias"), b.DefRange}, Body: d.escaped(content, rest)}
	for _, attr := range InOrder(content.Attributes) {
		switch {
		case attr.Name == "alias":
		case attr.Name == "version":
			d.Add(diag.Warning(attr.Expr.Range(), "Version constraints inside provider configuration blocks are deprecated",
				"Put the constraint in required_providers."))
		case attr.Name == "for_each" && d.use(engine.ProviderForEach, attr.NameRange):
			p.Repeated = true
			d.Add(diag.NotSimulated(attr.NameRange, "for_each in a provider block",
				"Every instance of this provider is given its default configuration."))
		default:
			d.Error(attr.NameRange, "Reserved argument name in provider block", "A provider block cannot have %s.", attr.Name)
		}
	}
	for _, nested := range content.Blocks {
		if nested.Type != "_" {
			d.Error(nested.TypeRange, "Reserved block type name in provider block", "A provider block cannot hold a %s block.", nested.Type)
		}
	}
	return p
}

// Settings is a terraform block.
type Settings struct {
	Decl
	// RequiredVersion is nil where the block sets none.
	RequiredVersion *VersionConstraint
	Providers       []*Requirement

	// requirements is the header of its required_providers block.
	requirements []hcl.Range
}

func (s *Settings) addTo(m *Module) { m.Settings = append(m.Settings, s) }

// A Requirement is one entry of required_providers.
type Requirement struct {
	Name string
	// Source has no host, and is empty where none is given.
	Source string
	// Aliases are its configuration_aliases.
	Aliases []string
}

func (d *decoder) settings(b *hcl.Block) *Settings {
	content := d.content(b.Body, argument("required_version"), argument("experiments"), argument("language"),
		block("required_providers"), block("provider_meta", "provider"), block("backend", "type"),
		block("cloud").needs(engine.CloudBlock), block("encryption").needs(engine.Encryption))
	s := &Settings{}
	if v, ok := d.constant(content, "required_version", cty.String); ok {
		s.RequiredVersion = d.versionConstraint(v.AsString(), content.Attributes["required_version"].Expr.Range())
	}
	if attr := content.Attributes["experiments"]; attr != nil {
		d.Add(diag.NotSimulated(attr.NameRange, "experiments", "The language is that of the release, with no experiment."))
	}
	for _, nested := range content.Blocks {
		switch nested.Type {
		case "backend", "cloud", "encryption":
			d.Add(diag.NotSimulated(nested.DefRange, "the "+nested.Type+" block", "State is kept in the playground, from cycle to cycle."))
		case "required_providers":
			s.requirements = append(s.requirements, nested.DefRange)
			attrs, diags := nested.Body.JustAttributes()
			d.Add(diags...)
			for _, attr := range InOrder(attrs) {
				s.Providers = append(s.Providers, d.requirement(attr))
			}
		}
	}
	return s
}

var providerSource = regexp.MustCompile(`^(?:(?:[^/\s]+/)?([\w-]+)/)?([a-z0-9-]+)$`)

func (d *decoder) requirement(attr *hcl.Attribute) *Requirement {
	const summary = "Invalid required_providers object"
	r := &Requirement{Name: attr.Name}
	if v, diags := attr.Expr.Value(nil); !diags.HasErrors() && v.Type().IsPrimitiveType() {
		return r // only a version, as before 0.13
	}
	pairs, diags := hcl.ExprMap(attr.Expr)
	if diags.HasErrors() {
		d.Error(attr.Expr.Range(), summary, "An entry is an object with a source and a version.")
	}
	for _, pair := range pairs {
		key, _ := pair.Key.Value(nil)
		v, _ := pair.Value.Value(nil)
		isText := v.Type() == cty.String && v.IsKnown() && !v.IsNull()
		switch {
		case key.RawEquals(cty.StringVal("version")) && isText:
			d.versionConstraint(v.AsString(), pair.Value.Range())
		case key.RawEquals(cty.StringVal("version")):
			d.Error(pair.Value.Range(), "Invalid version constraint", "A version is a string that is written out.")
		case key.RawEquals(cty.StringVal("source")) && isText:
			r.Source = d.providerSource(v.AsString(), pair.Value.Range())
		case key.RawEquals(cty.StringVal("source")):
			d.Error(pair.Value.Range(), "Invalid source", "A source is a string that is written out.")
		case key.RawEquals(cty.StringVal("configuration_aliases")):
			aliases, diags := hcl.ExprList(pair.Value)
			d.Add(diags...)
			for _, alias := range aliases {
				r.Aliases = append(r.Aliases, d.providerRef(alias).Alias)
			}
		default:
			d.Error(pair.Key.Range(), summary, "An entry has only source, version and configuration_aliases.")
		}
	}
	return r
}

func (d *decoder) providerSource(text string, at hcl.Range) string {
	match := providerSource.FindStringSubmatch(strings.ToLower(text))
	switch {
	case match == nil:
		d.Error(at, "Invalid provider source string", "A source is NAMESPACE/NAME, with or without a host before it.")
		return ""
	case match[1] == "" || match[1] == "opentofu":
		return "hashicorp/" + match[2]
	default:
		return match[1] + "/" + match[2]
	}
}
