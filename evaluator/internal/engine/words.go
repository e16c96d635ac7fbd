package engine

// Word returns the engine's summary for the error that the newest Terraform calls by the given one.
func (e *Engine) Word(summary string) string {
	for _, w := range wordings[summary] {
		if e.Has(w.where) {
			return w.summary
		}
	}
	return summary
}

type wording struct {
	where   *Feature
	summary string
}

var inOpenTofu = &Feature{"OpenTofu's wording", never, always}

var wordings = map[string][]wording{
	"Data source address not allowed":    {{inOpenTofu, "Data source address is not allowed"}},
	"Module instance keys not allowed":   {{inOpenTofu, "Module instance address with keys is not allowed"}},
	"Resource instance keys not allowed": {{inOpenTofu, "Resource instance address with keys is not allowed"}},
}
