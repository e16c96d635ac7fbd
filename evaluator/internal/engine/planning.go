package engine

// Differences in how a plan is made and applied.
var (
	// RefreshFirst evaluates the new configuration against the old state before planning (see
	// seed-shuffle-new-item.txtar).
	RefreshFirst       = &Feature{"a refresh phase before the plan", before(0, 14), never}
	ImpliedModuleMoves = &Feature{"implied moves of modules between no key and [0]", never, since(1, 11)}
	// PrunedApply leaves out of an apply the values that no change and no root output needs.
	PrunedApply = &Feature{"an apply that skips unused values", before(1, 6), always}
	// OpenActions lists each ephemeral resource in the plan, and hides its sensitive attributes.
	OpenActions = &Feature{"ephemeral resources in plans", never, since(1, 11)}
	// ErrorsAtDeclaration reports a wrong type at the variable, not at the value that it is given.
	ErrorsAtDeclaration = &Feature{"type errors at a variable's declaration", never, always}
	// CheckedFunctions looks up provider functions before evaluating, so try() cannot catch a missing one.
	CheckedFunctions = &Feature{"provider functions that are looked up first", never, since(1, 7)}
	// TypedValidation gives a reference to a single resource its type while validating.
	TypedValidation = &Feature{"typed resources during validation", since(1, 6), never}
)
