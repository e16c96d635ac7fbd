package scenario

import (
	"maps"
	"slices"
)

// Clone returns a copy that shares nothing which could change.
func (s Scenario) Clone() Scenario {
	if s.Seed != nil {
		s.Seed = new(*s.Seed)
	}
	if s.View != nil {
		s.View = new(*s.View)
	}
	s.State, s.Binary, s.Cycles = slices.Clone(s.State), maps.Clone(s.Binary), slices.Clone(s.Cycles)
	for name, content := range s.Binary {
		s.Binary[name] = slices.Clone(content)
	}
	for i, c := range s.Cycles {
		s.Cycles[i] = c.Clone()
	}
	return s
}

// Clone returns a copy that shares nothing which could change.
func (c Cycle) Clone() Cycle {
	c.Files = maps.Clone(c.Files)
	for _, list := range []*[]string{&c.Console, &c.Var, &c.VarFile, &c.Replace, &c.Target, &c.Input} {
		*list = slices.Clone(*list)
	}
	return c
}
