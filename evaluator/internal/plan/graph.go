package plan

import (
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/config"
	"github.com/hclplay/hclplay/evaluator/internal/diag"
	"github.com/hclplay/hclplay/evaluator/internal/expr"
	"github.com/hclplay/hclplay/evaluator/internal/provider"
)

// Kinds of node that are not declarations of their own.
const (
	// kindResult is a module call's value. It comes after everything in the module, where the call
	// itself, which makes the instances, comes before.
	kindResult Kind = "module result"
	kindImport Kind = "import"
	kindInput  Kind = "input"
)

// A graph has a node for each declaration, whatever the number of instances of its module.
type graph struct {
	// modules has each parent before its children.
	modules []*module
	nodes   []*node
	// order has each node after those that it depends on.
	order []*node
	// resources are the resource nodes, in the order of their addresses.
	resources []*node
	inputs    []*input
}

type module struct {
	*config.Tree
	parent *module
	// call is the node, in the parent, that makes this module's instances.
	call    *node
	prefix  string
	nodes   []*node
	byLabel map[string]*node
	// functions are the provider functions that its expressions call, by source.
	functions map[string]providerFunction
	// searches counts the mistaken names for which a declaration has been sought.
	searches int
}

type node struct {
	kind   Kind
	module *module
	// label is its address within the module, and slot its place among the module's nodes.
	label string
	slot  int
	id    int
	decl  *config.Decl
	code  *code

	// links has an entry for each of the code's uses.
	links []link
	deps  []*node
	// problems are the errors that no value can mend.
	problems diag.List
	inCycle  int // the number of its reference cycle, from 1
	// upstream is the set of resources that it depends on, however indirectly.
	upstream resourceSet
	// excluded is true if -target leaves it out.
	excluded bool

	variable *config.Variable
	local    *config.Local
	output   *config.Output
	check    *config.Check
	imported *config.Import
	provider *config.Provider
	call     *config.Call
	// child is the module that a call or its result stands for, or nil if that is not simulated.
	child *module
	// standIn, if not nil, is what a result has in place of its module's outputs.
	standIn *cty.Value
	input   *input
	resourceNode
}

type resourceNode struct {
	resource     *config.Resource
	resourceType *provider.Type
	// source is its provider's, and configured the provider block, if there is one.
	source     string
	configured *node
	// providerAddr is the provider configuration's address in state.
	providerAddr string
	// number is its place in graph.resources.
	number              int
	createBeforeDestroy bool
	imports             []*node
}

func (n *node) address() string { return n.module.prefix + n.label }

// isCheckData is true of a data source that stands in a check block.
func (n *node) isCheckData() bool { return n.kind == KindResource && n.resource.Check != nil }

func (n *node) broken() bool { return n.decl.Broken || n.inCycle > 0 || n.problems.Failed() }

func (c *cycle) buildGraph() *graph {
	g := &graph{}
	c.graph = g
	g.modules = []*module{{Tree: c.Config.Root}}
	for i := 0; i < len(g.modules); i++ {
		c.addDeclarations(g.modules[i])
	}
	c.addScratch(g.modules[0])
	declared := g.nodes
	for _, n := range declared {
		c.linkNode(n)
	}
	c.linkInputs()
	for _, n := range g.nodes {
		c.connect(n)
	}
	c.sortGraph()
	c.findUpstream()
	return g
}

func (g *graph) add(m *module, kind Kind, label string, decl *config.Decl) *node {
	n := &node{kind: kind, module: m, label: label, slot: len(m.nodes), id: len(g.nodes), decl: decl}
	if m.byLabel == nil {
		m.byLabel = map[string]*node{}
	}
	g.nodes, m.nodes, m.byLabel[label] = append(g.nodes, n), append(m.nodes, n), n
	return n
}

func (c *cycle) addDeclarations(m *module) {
	g := c.graph
	arguments := c.callArguments(m)
	for _, v := range m.Variables {
		n := g.add(m, KindVariable, "var."+v.Name, &v.Decl)
		n.variable = v
		n.code = c.compiled(codeKey{v, m.Call}, func(c compiler) {
			c.conditions(setting{}, v.Validations)
			if attr := arguments[v.Name]; attr != nil {
				s := settingOf(m.Call.Repetition)
				c.argument, s.outer = attr.Expr, true
				c.expressions(s, attr.Expr)
			}
		})
	}
	for _, l := range m.Locals {
		c.addLocal(m, KindLocal, "local."+l.Name, l)
	}
	for _, p := range m.Providers {
		c.addProvider(m, p)
	}
	for _, r := range m.Resources {
		c.addResource(m, r)
	}
	for _, call := range m.Calls {
		c.addCall(m, call)
	}
	for _, o := range m.Outputs {
		n := g.add(m, KindOutput, "output."+o.Name, &o.Decl)
		n.output = o
		n.code = c.compiled(codeKey{o, nil}, func(c compiler) {
			c.expressions(setting{}, o.Expr)
			c.conditions(setting{}, o.Preconditions)
			c.dependsOn(o.DependsOn)
		})
	}
	for _, check := range m.Checks {
		n := g.add(m, KindCheck, "check."+check.Name, &check.Decl)
		n.check = check
		n.code = c.compiled(codeKey{check, nil}, func(c compiler) { c.conditions(setting{}, check.Asserts) })
	}
	if m.parent == nil {
		c.addImports(m)
	}
}

func (c *cycle) addLocal(m *module, kind Kind, label string, l *config.Local) {
	n := c.graph.add(m, kind, label, &l.Decl)
	n.local = l
	n.code = c.compiled(codeKey{l, nil}, func(c compiler) { c.expressions(setting{}, l.Expr) })
}

func (c *cycle) addScratch(root *module) {
	for i, item := range c.Config.Scratch {
		label := item.Name
		if label == "" {
			label = "expression " + strconv.Itoa(i+1)
		}
		c.addLocal(root, KindScratch, label, item)
	}
}

func (c *cycle) addCall(m *module, call *config.Call) {
	n := c.graph.add(m, KindModule, "module."+call.Name, &call.Decl)
	result := c.graph.add(m, kindResult, n.label+" result", &call.Decl)
	n.call, result.call = call, call
	result.code, result.deps = c.compiled(codeKey{call, kindResult}, func(compiler) {}), []*node{n}

	tree := m.Children[call.Name]
	if c.ModuleOutputs != nil {
		if outputs, ok := c.ModuleOutputs(n.address()); ok {
			tree, result.standIn = nil, &outputs
		}
	}
	if tree != nil {
		n.child = &module{Tree: tree, parent: m, call: n, prefix: tree.Path.Prefix()}
		result.child = n.child
		c.graph.modules = append(c.graph.modules, n.child)
	}
	n.code = c.compiled(codeKey{call, tree == nil}, func(c compiler) {
		c.repetition(call.Repetition)
		c.dependsOn(call.DependsOn)
		if tree == nil { // with no variables to take them, the arguments are evaluated here
			c.body = expr.Compile(call.Body, anyArguments(call.Body), &c.problems)
			c.arguments(settingOf(call.Repetition), c.body)
		}
	})
}

// callArguments matches the arguments of a module's call with its variables.
func (c *cycle) callArguments(m *module) hcl.Attributes {
	if m.Call == nil {
		return nil
	}
	wanted := &hcl.BodySchema{}
	for _, v := range m.Variables {
		wanted.Attributes = append(wanted.Attributes, hcl.AttributeSchema{Name: v.Name, Required: v.DefaultExpr == nil})
	}
	content, diags := m.Call.Body.Content(wanted)
	c.diags.Add(diags...)
	return content.Attributes
}

// connect turns a node's links, and its place in its module, into dependencies.
func (c *cycle) connect(n *node) {
	for _, l := range n.links {
		if l.target != nil && l.target != n {
			n.deps = append(n.deps, l.target)
		}
		if l.output != nil {
			n.deps = append(n.deps, l.output)
		}
	}
	if n.module.call != nil {
		n.deps = append(n.deps, n.module.call)
	}
	switch {
	case n.kind == kindResult && n.child != nil:
		n.deps = append(n.deps, n.child.nodes...)
	case n.kind == KindCheck && n.check.Data != nil:
		if data := n.module.byLabel[n.check.Data.Addr.String()]; data != nil {
			n.deps = append(n.deps, data)
		}
	case n.kind == KindResource:
		n.deps = append(n.deps, n.imports...)
		if n.configured != nil {
			n.deps = append(n.deps, n.configured)
		}
	}
}
