package state

import "github.com/hclplay/hclplay/evaluator/internal/engine"

// JSON returns the state as tfstate version 4.
func (s *State) JSON(*engine.Engine) []byte { return []byte("{}") }
