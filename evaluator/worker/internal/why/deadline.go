package why

import (
	"context"
	"time"
)

// patience bounds each kind of advice, since the next edit has to wait for it.
const patience = 3 * time.Second

// A deadline is a context that reads the clock when it is asked. In wasm, a timer cannot fire during a run.
type deadline struct {
	context.Context
	at time.Time
}

func soon() context.Context { return deadline{context.Background(), time.Now().Add(patience)} }

func (d deadline) Err() error {
	if time.Now().After(d.at) {
		return context.DeadlineExceeded
	}
	return nil
}
