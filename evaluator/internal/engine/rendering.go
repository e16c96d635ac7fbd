package engine

// Differences in how plans and state are written. The old engines print as the newest Terraform does.
var (
	ListsDiffByPosition  = &Feature{"lists of equal length compared position by position", always, never}
	ListsPairHeredocs    = &Feature{"a line diff between list elements that share a line", never, always}
	EmptyStringsBySchema = &Feature{"empty strings shown where the schema cannot be the old SDK's", always, never}
	ForgetCounted        = &Feature{"forgotten objects listed whole and counted in the summary", never, always}
	TaintedSaysIt        = &Feature{`"is tainted, so it must be replaced"`, never, always}
	LegendSaysDirection  = &Feature{`"(current -> planned)" in the plan's legend`, never, always}
	PlanSaysApplyable    = &Feature{"applyable and complete in plan JSON", since(1, 8), never}
	StateHasIdentities   = &Feature{"identity_schema_version in state", since(1, 12), never}
)
