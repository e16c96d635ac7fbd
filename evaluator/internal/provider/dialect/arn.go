package dialect

import (
	"errors"
	"path"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/hclplay/hclplay/evaluator/internal/funcs"
	"github.com/hclplay/hclplay/evaluator/internal/provider"
)

// arnParts are what follows "arn:", with colons between them.
var arnParts = []string{"partition", "service", "region", "account_id", "resource"}

func parseARN(arn string) (map[string]cty.Value, error) {
	fields := strings.SplitN(arn, ":", len(arnParts)+1)
	if fields[0] != "arn" || len(fields) <= len(arnParts) {
		return nil, errors.New("an ARN reads arn:PARTITION:SERVICE:REGION:ACCOUNT:RESOURCE")
	}
	parts := map[string]cty.Value{}
	for i, name := range arnParts {
		parts[name] = cty.StringVal(fields[i+1])
	}
	return parts, nil
}

func readARN(config cty.Value, _ func(string) string) (map[string]cty.Value, *provider.Problem) {
	parts, err := parseARN(textOf(config, "arn"))
	if err != nil {
		return nil, &provider.Problem{Summary: "Invalid ARN Value", Detail: "Not valid: " + err.Error() + ".", Path: cty.GetAttrPath("arn")}
	}
	parts["account"] = parts["account_id"]
	delete(parts, "account_id")
	return parts, nil
}

func awsFunctions(*funcs.Env) map[string]function.Function {
	types := map[string]cty.Type{}
	for _, name := range arnParts {
		types[name] = cty.String
	}
	return map[string]function.Function{
		"arn_build": textFunction("Joins the parts of an ARN.", arnParts, cty.String, func(args []string) (cty.Value, error) {
			return cty.StringVal("arn:" + strings.Join(args, ":")), nil
		}),
		"arn_parse": textFunction("Splits an ARN into its parts.", []string{"arn"}, cty.Object(types), func(args []string) (cty.Value, error) {
			parts, err := parseARN(args[0])
			return cty.ObjectVal(parts), err
		}),
		"trim_iam_role_path": textFunction("Takes the path out of a role's ARN.", []string{"arn"}, cty.String, trimRolePath),
	}
}

func trimRolePath(args []string) (cty.Value, error) {
	start, rest, ok := strings.Cut(args[0], ":role/")
	if _, err := parseARN(args[0]); err != nil || !ok || !strings.Contains(start, ":iam::") {
		return cty.NilVal, errors.New("this is not the ARN of an IAM role")
	}
	return cty.StringVal(start + ":role/" + path.Base(rest)), nil
}

// textFunction declares a function whose parameters are all strings.
func textFunction(description string, params []string, result cty.Type, call func([]string) (cty.Value, error)) function.Function {
	spec := &function.Spec{Description: description, Type: function.StaticReturnType(result)}
	for _, name := range params {
		spec.Params = append(spec.Params, function.Parameter{Name: name, Type: cty.String})
	}
	spec.Impl = func(args []cty.Value, _ cty.Type) (cty.Value, error) {
		texts := make([]string, len(args))
		for i, arg := range args {
			texts[i] = arg.AsString()
		}
		return call(texts)
	}
	return function.New(spec)
}
