// The Web Worker. Its first message is the compiled module; every later one is a question.

import { type Instance, startGo } from "./go.ts";

export type WorkerMessage = { reply: Uint8Array } | { crash: string };

let started: Promise<Instance> | undefined;

self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Uint8Array>) => {
  try {
    if (!(data instanceof Uint8Array)) {
      started = startGo(data);
      // For the benchmark, which cannot otherwise see into a worker.
      Object.assign(globalThis, { wasmMemory: (await started).memory });
      return;
    }
    const reply = (await (started as Promise<Instance>)).handle(data);
    postMessage({ reply } satisfies WorkerMessage, { transfer: [reply.buffer] });
  } catch (error) {
    postMessage({ crash: String(error) } satisfies WorkerMessage);
  }
};
