import { type Instance, startGo } from "./go.ts";

export type WorkerMessage = { reply: Uint8Array } | { crash: string };

/** What a worker does with its messages. The first is the compiled module; every later one is a question. */
export function answerer(post: (message: WorkerMessage, transfer: ArrayBuffer[]) => void) {
  let started: Promise<Instance> | undefined;
  return async (data: WebAssembly.Module | Uint8Array): Promise<void> => {
    try {
      if (!(data instanceof Uint8Array)) {
        started = startGo(data);
        // For the benchmark, which cannot otherwise see into a worker.
        Object.assign(globalThis, { wasmMemory: (await started).memory });
        return;
      }
      const reply = (await (started as Promise<Instance>)).handle(data);
      post({ reply }, [reply.buffer as ArrayBuffer]);
    } catch (error) {
      post({ crash: String(error) }, []);
    }
  };
}
