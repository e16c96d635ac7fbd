package why

import (
	"context"
	"time"
)

// patience bounds each kind of advice.
const patience = 3 * time.Second

// A deadline is a context that reads the clock when it is asked. In wasm, a timer cannot fire during a run.
type deadline struct {
	context.Context
	at time.Time
}

func soon(ctx context.Context) context.Context { return deadline{ctx, time.Now().Add(patience)} }

func (d deadline) Err() error {
	if time.Now().After(d.at) {
		return context.DeadlineExceeded
	}
	return d.Context.Err()
}
