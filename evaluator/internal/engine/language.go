package engine

// Differences in how expressions evaluate.
var (
	ShortCircuit = &Feature{"&& and || that skip their right side", since(1, 12), since(1, 10)}
	Refinements  = &Feature{"unknown values with refinements", since(1, 6), always}
)

// Differences in what a configuration may say.
var (
	TofuFiles          = &Feature{".tofu files", never, since(1, 8)}
	ProviderFunctions  = &Feature{"provider functions", since(1, 8), since(1, 7)}
	TerraformProviders = &Feature{"provider::terraform functions", since(1, 8), always}
	QuotedTypes        = &Feature{"quoted type constraints", before(0, 15), never}
)
