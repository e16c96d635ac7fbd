package engine

// Differences in what the built-in provider offers.
var (
	TerraformData = &Feature{"terraform_data", since(1, 4), always}
)
