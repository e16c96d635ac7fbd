package builtin

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/provider"
	fw "github.com/hclplay/hclplay/evaluator/internal/provider/framework"
)

func remoteState() *provider.Type {
	t := fw.Type{
		Name: "terraform_remote_state",
		Doc:  "Reads the outputs of another configuration's state; here, no backend is contacted.",
		Attributes: []fw.Attribute{
			fw.Required("backend", cty.String, "The kind of backend that holds the state."),
			fw.Optional("config", cty.DynamicPseudoType, "The backend's arguments, as an object."),
			fw.Optional("defaults", cty.DynamicPseudoType, "Values for the outputs that the state lacks."),
			fw.Optional("workspace", cty.String, "The workspace whose state is read."),
			fw.Computed("outputs", cty.DynamicPseudoType, "The root module's outputs in that state."),
		},
		Read: func(_ *provider.Call, o fw.Object) *provider.Problem {
			o["outputs"] = cty.EmptyObjectVal
			if ty := o["defaults"].Type(); o.Has("defaults") && (ty.IsObjectType() || ty.IsMapType()) {
				o["outputs"] = cty.ObjectVal(o["defaults"].AsValueMap())
			}
			return fw.Warn("Remote state is not simulated",
				"The playground contacts no backend, so the outputs are just this block's defaults.")
		},
	}.DataSource()
	t.Level = provider.Schema
	return t
}
