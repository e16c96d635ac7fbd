import { GoProgram } from "./go.ts";

/** A worker that has stalled wants the whole module, and answers when it has that. */
export type WorkerMessage = { reply: Uint8Array } | { stalled: true } | { crash: string };

/** What a worker does with its messages. The first is a compiled module, and so is the one after a stall. */
export function answerer(post: (message: WorkerMessage, transfer: ArrayBuffer[]) => void) {
  let started: Promise<GoProgram> | undefined;
  return async (data: WebAssembly.Module | Uint8Array): Promise<void> => {
    try {
      if (!started) {
        started = GoProgram.start(data);
        const program = await started;
        // For the benchmark, which cannot otherwise see into a worker.
        Object.assign(globalThis, { wasmMemory: () => program.exports.mem.buffer.byteLength });
        return;
      }
      const program = await started;
      const reply = data instanceof Uint8Array ? program.handle(data) : await program.finishIn(data);
      if (reply) post({ reply }, [reply.buffer as ArrayBuffer]);
      else post({ stalled: true }, []);
    } catch (error) {
      post({ crash: String(error) }, []);
    }
  };
}
