package engine

// Differences in how a plan is made and applied.
var (
	// RefreshFirst evaluates the new configuration against the old state before planning (see
	// seed-shuffle-new-item.txtar).
	RefreshFirst       = &Feature{"a refresh phase before the plan", before(0, 14), never}
	ImpliedModuleMoves = &Feature{"implied moves of modules between no key and [0]", never, since(1, 11)}
	// PrunedApply leaves out of an apply the values that no change and no root output needs.
	PrunedApply = &Feature{"an apply that skips unused values", before(1, 6), always}
	// TypedValidation gives a reference to a single resource its type while validating.
	TypedValidation = &Feature{"typed resources during validation", since(1, 6), never}
)
