//go:build js && wasm

// Command wasm hands the page's messages to package worker, and its answers back.
package main

import (
	"runtime/debug"
	"syscall/js"

	"github.com/hclplay/hclplay/evaluator/worker"
)

// A collection stops the only thread that wasm has, so memory is spent to make them few, until there is much in use.
const (
	gcPercent   = 400
	memoryLimit = 600 << 20
)

func main() {
	debug.SetGCPercent(gcPercent)
	debug.SetMemoryLimit(memoryLimit)
	w := worker.New()
	bytes := js.Global().Get("Uint8Array")
	js.Global().Call("hclplayReady", js.FuncOf(func(_ js.Value, args []js.Value) any {
		message := make([]byte, args[0].Length())
		js.CopyBytesToGo(message, args[0])
		answer := w.Handle(message)
		reply := bytes.New(len(answer))
		js.CopyBytesToJS(reply, answer)
		// It is not returned: the call from JavaScript ends early if it comes to code that has not yet been loaded.
		args[1].Invoke(reply)
		return nil
	}))
	select {}
}
