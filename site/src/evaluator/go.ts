import "wasm_exec";

export type Handler = (message: Uint8Array) => Uint8Array;

export interface Instance {
  handle: Handler;
  /** The size of the wasm memory, which never shrinks. */
  memory(): number;
}

/** Starts the Go program, in a worker or in Node. */
export async function startGo(module: WebAssembly.Module): Promise<Instance> {
  const go = new Go();
  const instance = await WebAssembly.instantiate(module, go.importObject);
  const handler = await new Promise<Handler>((resolve, reject) => {
    Object.assign(globalThis, { hclplayReady: resolve });
    go.run(instance).catch(reject);
  });
  return {
    handle(message) {
      const reply = handler(message);
      // After a fatal error, such as running out of memory, Go exits and the call returns nothing.
      if (!reply) throw new Error("the Go program has exited");
      return reply;
    },
    memory: () => (instance.exports.mem as WebAssembly.Memory).buffer.byteLength,
  };
}
