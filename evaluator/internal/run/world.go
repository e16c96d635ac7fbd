package run

import (
	"maps"
	"slices"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/chance"
	"github.com/hclplay/hclplay/evaluator/internal/disk"
	"github.com/hclplay/hclplay/evaluator/internal/funcs"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/provider"
	"github.com/hclplay/hclplay/evaluator/internal/provider/exact"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
	"github.com/hclplay/hclplay/evaluator/internal/state"
)

// Needs names the assets that a run of the scenario may read.
func Needs(s scenario.Scenario) []string {
	var names []string
	for _, c := range s.Cycles {
		for _, text := range slices.Concat(slices.Collect(maps.Values(c.Files)), c.Console, c.Input) {
			names = append(names, funcs.Assets(text)...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// emptyWorld is what a scenario's first cycle starts from, before its files are laid.
func emptyWorld(s scenario.Scenario) plan.World {
	lineage := chance.Place{Seed: s.SeedOrDefault()}.Draw("lineage", 0).UUID()
	w := plan.World{State: state.New(lineage), Disk: disk.New(s.Root), Cloud: provider.NewCloud()}
	for name, content := range s.Binary {
		w.Disk.Lay(nil, map[string]string{name: string(content)})
	}
	return w
}

// worlds gives each cycle its providers.
type worlds struct{ env *funcs.Env }

func newWorlds(env *funcs.Env) *worlds { return &worlds{env} }

// furnish completes a job whose configuration has been loaded.
func (*worlds) furnish(job *plan.Job, _ scenario.Scenario) error {
	job.Catalog = exactCatalog{}
	return nil
}

type exactCatalog struct{}

var noProvider = &provider.Provider{}

func (exactCatalog) Provider(source string) *provider.Provider {
	if p := exact.Providers()[source]; p != nil {
		return p
	}
	return noProvider
}

func (c exactCatalog) Type(source string, mode addr.Mode, name string) *provider.Type {
	for _, t := range c.Provider(source).Types {
		if t.Mode == mode && t.Name == name {
			return t
		}
	}
	return nil
}

func (exactCatalog) Types() (types []*provider.Type) {
	for _, source := range slices.Sorted(maps.Keys(exact.Providers())) {
		types = append(types, exact.Providers()[source].Types...)
	}
	return types
}
