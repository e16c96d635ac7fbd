// Package assets holds the large data that a native program has built in. It must never be imported
// by the wasm file, whose host fetches each piece when a scenario needs it.
package assets

import "embed"

// FS holds each asset under the name that Needs gives it.
//
//go:embed *.gz schemas
var FS embed.FS
