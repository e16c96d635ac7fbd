package engine

// Differences in how expressions evaluate.
var (
	ShortCircuit = &Feature{"&& and || that skip their right side", since(1, 12), since(1, 10)}
	Refinements  = &Feature{"unknown values with refinements", since(1, 6), always}
)

// Differences in what a configuration may say.
var (
	TofuFiles          = &Feature{".tofu files", never, since(1, 8)}
	TofuObject         = &Feature{"the tofu object", never, since(1, 8)}
	ProviderFunctions  = &Feature{"provider functions", since(1, 8), since(1, 7)}
	QuotedTypes        = &Feature{"quoted type constraints", before(0, 15), never}
	SensitiveVariables = &Feature{"sensitive variables", since(0, 14), always}
	Nullable           = &Feature{"nullable", since(1, 1), always}
	OptionalAttributes = &Feature{"optional attributes", since(1, 3), always}
	FreeErrorMessages  = &Feature{"error messages that are expressions", since(1, 2), always}
	OpenValidation     = &Feature{"validation that reads other objects", since(1, 9), since(1, 9)}
	Conditions         = &Feature{"preconditions and postconditions", since(1, 2), always}
	ReplaceTriggers    = &Feature{"replace_triggered_by", since(1, 2), always}
	MovedBlocks        = &Feature{"moved blocks", since(1, 1), always}
	MovesAcrossTypes   = &Feature{"moves from one resource type to another", since(1, 8), since(1, 10)}
	ImportBlocks       = &Feature{"import blocks", since(1, 5), always}
	ImportExpressions  = &Feature{"expressions in an import's id", since(1, 6), always}
	ImportForEach      = &Feature{"for_each in import blocks", since(1, 7), since(1, 7)}
	ImportIdentity     = &Feature{"import by identity", since(1, 12), never}
	CheckBlocks        = &Feature{"check blocks", since(1, 5), always}
	RemovedBlocks      = &Feature{"removed blocks", since(1, 7), since(1, 7)}
	EphemeralValues    = &Feature{"ephemeral values", since(1, 10), since(1, 11)}
	Deprecation        = &Feature{"deprecated variables and outputs", since(1, 15), since(1, 10)}
	OutputTypes        = &Feature{"output types", since(1, 15), never}
	ConstVariables     = &Feature{"const variables", since(1, 15), never}
	Enabled            = &Feature{"lifecycle's enabled", never, since(1, 11)}
	ProviderForEach    = &Feature{"for_each in provider blocks", never, since(1, 9)}
	ComputedSources    = &Feature{"variables in a module's source", since(1, 15), since(1, 8)}
	Actions            = &Feature{"actions", since(1, 14), never}
	CloudBlock         = &Feature{"the cloud block", since(1, 1), always}
	Encryption         = &Feature{"state encryption", never, since(1, 7)}
	// RemovedForgets is what a removed block does when it has no lifecycle block.
	RemovedForgets = &Feature{"removed blocks that forget by default", never, since(1, 7)}
)
