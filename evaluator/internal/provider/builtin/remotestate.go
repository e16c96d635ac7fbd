package builtin

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/provider"
	fw "github.com/hclplay/hclplay/evaluator/internal/provider/framework"
)

func remoteState() *provider.Type {
	return fw.Type{
		Name:    "terraform_remote_state",
		Doc:     "Reads the outputs of another configuration's state; here, no backend is contacted.",
		StandIn: true,
		Attributes: []fw.Attribute{
			fw.Required("backend", cty.String, "The kind of backend that holds the state."),
			fw.Optional("config", cty.DynamicPseudoType, "The backend's arguments, as an object.").
				Checked(isObject("Invalid backend configuration")),
			fw.Optional("defaults", cty.DynamicPseudoType, "Values for the outputs that the state lacks.").
				Checked(isObject("Invalid default values")),
			fw.Optional("workspace", cty.String, "The workspace whose state is read."),
			fw.Computed("outputs", cty.DynamicPseudoType, "The root module's outputs in that state."),
		},
		Read: func(_ *provider.Call, o fw.Object) *provider.Problem {
			o["outputs"] = cty.DynamicVal
			return fw.Warn("Remote state is not simulated", "The playground contacts no backend, so the outputs stay unknown.")
		},
	}.DataSource()
}

func isObject(summary string) fw.Check {
	return func(name string, config fw.Object) *provider.Problem {
		if ty := config[name].Type(); ty != cty.DynamicPseudoType && !ty.IsObjectType() && !ty.IsMapType() {
			return fw.Fail(summary, "The argument %q must be an object, not a value of type %s.", name, ty.FriendlyName())
		}
		return nil
	}
}
