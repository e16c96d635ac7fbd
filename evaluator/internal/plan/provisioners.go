package plan

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/config"
	"github.com/hclplay/hclplay/evaluator/internal/diag"
	"github.com/hclplay/hclplay/evaluator/internal/expr"
	"github.com/hclplay/hclplay/evaluator/internal/schema"
)

type provisioner struct {
	*config.Provisioner
	body        *expr.Body
	connections []*expr.Body
}

// block returns a schema of optional strings, and of the attributes given in full.
func block(texts []string, others map[string]*schema.Attribute) *schema.Block {
	for _, name := range texts {
		others[name] = &schema.Attribute{Type: cty.String, Optional: true}
	}
	return &schema.Block{Attributes: others}
}

var (
	requiredText = &schema.Attribute{Type: cty.String, Required: true}
	optionalList = &schema.Attribute{Type: cty.List(cty.String), Optional: true}
	optionalFlag = &schema.Attribute{Type: cty.Bool, Optional: true}

	provisionerSchemas = map[string]*schema.Block{
		"local-exec": block([]string{"working_dir"}, map[string]*schema.Attribute{
			"command": requiredText, "interpreter": optionalList, "quiet": optionalFlag,
			"environment": {Type: cty.Map(cty.String), Optional: true},
		}),
		"remote-exec": block([]string{"script"}, map[string]*schema.Attribute{"inline": optionalList, "scripts": optionalList}),
		"file":        block([]string{"source", "content"}, map[string]*schema.Attribute{"destination": requiredText}),
	}
	connectionSchema = block([]string{
		"host", "type", "user", "password", "port", "timeout", "script_path", "target_platform", "private_key", "certificate",
		"host_key", "agent_identity", "cacert", "proxy_scheme", "proxy_host", "proxy_port", "proxy_user_name", "proxy_user_password",
		"bastion_host", "bastion_host_key", "bastion_port", "bastion_user", "bastion_password", "bastion_private_key", "bastion_certificate",
	}, map[string]*schema.Attribute{"agent": optionalFlag, "https": optionalFlag, "insecure": optionalFlag, "use_ntlm": optionalFlag})
)

func (c compiler) provisionerBlocks(s setting, blocks []*config.Provisioner) {
	for _, written := range blocks {
		known := provisionerSchemas[written.Type]
		if known == nil {
			c.problems.Error(diag.Nowhere, "Missing required provisioner plugin",
				"There is no provisioner named %q (at %s). The three are local-exec, remote-exec and file.", written.Type, written.Range)
			continue
		}
		p := &provisioner{Provisioner: written, body: expr.Compile(written.Body, known, &c.problems)}
		c.arguments(s, p.body)
		for _, connection := range written.Connections {
			body := expr.Compile(connection, connectionSchema, &c.problems)
			c.arguments(s, body)
			p.connections = append(p.connections, body)
		}
		c.provisioners = append(c.provisioners, p)
	}
}

// provision evaluates the provisioners that pick chooses, up to the first that has an error.
func (s *subject) provision(all []*provisioner, self cty.Value, pick func(*provisioner) bool) (runs []Provisioning, ok bool) {
	for _, p := range all {
		if !pick(p) {
			continue
		}
		inner, failed := with(s.ctx, "self", self), s.mark()
		v, _ := s.Body(p.body, inner)
		for _, connection := range p.connections {
			s.Body(connection, inner)
		}
		if failed() && s.phase != validating {
			return runs, false
		}
		runs = append(runs, Provisioning{p.Type, p.OnDestroy, v})
	}
	return runs, true
}

func when(onDestroy bool) func(*provisioner) bool {
	return func(p *provisioner) bool { return p.OnDestroy == onDestroy }
}

// preview evaluates provisioners for a plan to show. Their errors wait for the apply, as the real ones do.
func (s *subject) preview(all []*provisioner, self cty.Value, onDestroy bool) []Provisioning {
	before := len(s.List)
	runs, _ := s.provision(all, self, when(onDestroy))
	s.List = s.List[:before]
	return runs
}

// checkOwnReferences reports instances whose provisioners wait for one another (see provisioner-reads-its-own-block.txtar).
func (e *evaluation) checkOwnReferences(repeats []repeat) bool {
	keys := map[addr.Key]bool{}
	for i, l := range e.node.links {
		if u := &e.node.code.uses[i]; l.target == e.node && u.late {
			keys[u.Key] = true
		}
	}
	var read []string
	for _, one := range repeats {
		if len(read) < 2 && (keys[addr.Key{}] || keys[one.key]) {
			read = append(read, e.scope.prefix+e.node.label+one.key.String())
		}
	}
	if len(read) == 2 {
		e.Error(diag.Nowhere, "Cycle: "+strings.Join(read, ", "),
			"A provisioner of %s reads these instances of its own block, so each waits for the other. Use self for the instance in hand.", e.node.label)
	}
	return len(read) < 2
}
