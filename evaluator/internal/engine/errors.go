package engine

// Differences in which error a mistake gets, or where it is reported. Those in words alone are in words.go.
var (
	// ErrorsAtDeclaration reports a bad value at its variable. A failed rule of a module's variable is the exception.
	ErrorsAtDeclaration = &Feature{"bad values reported at the variable's declaration", never, always}
	// ErrorsAtBlock concerns import, moved and removed blocks.
	ErrorsAtBlock = &Feature{"refactoring errors reported at the block", never, always}
	ErrorsAtCount = &Feature{"count with for_each reported at count", never, since(1, 11)}
	// CheckedFunctions looks up provider functions before evaluating, so try() cannot catch a missing one.
	CheckedFunctions = &Feature{"provider functions that are looked up first", never, since(1, 7)}
	// EphemeralErrorsAtBlock concerns what only a resource block may hold.
	EphemeralErrorsAtBlock = &Feature{"errors of their own for what an ephemeral block cannot hold", never, since(1, 11)}
	ReservedTypes          = &Feature{"addresses such as var.x refused in -target and moved", since(1, 10), never}
	TypedEmptySets         = &Feature{"for_each that refuses an empty set of numbers", never, since(1, 10)}
)
