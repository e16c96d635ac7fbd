// Runs the Go program, in a worker or in Node. docs/loading.md says how it can stop, and go on in another module.

import "wasm_exec";

const PAGE_BYTES = 65536;

type Handler = (message: Uint8Array, reply: (answer: Uint8Array) => void) => void;

/** All but the memory are added by tools/cut/. */
interface Exports extends Record<string, unknown> {
  mem: WebAssembly.Memory;
  /** Is 1 once Go has stopped at a function whose body is in the second part. */
  stalled?: WebAssembly.Global;
  /** Goes on from there. */
  proceed(): void;
}

export class GoProgram {
  readonly #go: Go;
  #handler?: Handler;
  #question?: Uint8Array;
  #reply?: Uint8Array;

  private constructor(go: Go) {
    this.#go = go;
  }

  static async start(module: WebAssembly.Module, go = new Go()): Promise<GoProgram> {
    const program = new GoProgram(go);
    // A timer could enter Go while it is stalled. Go looks for those that are due whenever it runs.
    Object.assign(go.importObject.gojs as object, { "runtime.scheduleTimeoutEvent": () => {} });
    const instance = await WebAssembly.instantiate(module, go.importObject);
    Object.assign(globalThis, { hclplayReady: (handler: Handler) => (program.#handler = handler) });
    // Go runs at once until it is ready, stalls or fails. Its promise is for the day it exits.
    await Promise.race([go.run(instance), undefined]);
    return program;
  }

  get exports(): Exports {
    return this.#go._inst.exports as Exports;
  }

  /** Returns nothing if the answer takes a function that this module lacks. Then only `finishIn` may follow. */
  handle(message: Uint8Array): Uint8Array | undefined {
    this.#question = message;
    return this.#answer();
  }

  /** Moves the stalled program, as it stands, into the whole module, and returns the answer that it was working on. */
  async finishIn(whole: WebAssembly.Module): Promise<Uint8Array> {
    const from = this.exports;
    this.#go._inst = await WebAssembly.instantiate(whole, this.#go.importObject);
    const to = this.exports;
    to.mem.grow((from.mem.buffer.byteLength - to.mem.buffer.byteLength) / PAGE_BYTES);
    new Uint8Array(to.mem.buffer).set(new Uint8Array(from.mem.buffer));
    this.#go.mem = new DataView(to.mem.buffer);
    for (const name of Object.keys(from).filter((name) => name.startsWith("register "))) {
      (to[name] as WebAssembly.Global).value = (from[name] as WebAssembly.Global).value;
    }
    to.proceed();
    return this.#answer() as Uint8Array;
  }

  #answer(): Uint8Array | undefined {
    // The question has not been asked yet if Go stalled as it started.
    if (this.#question && !this.exports.stalled?.value) {
      this.#handler?.(this.#question, (reply) => (this.#reply = reply));
      this.#question = undefined;
    }
    if (this.exports.stalled?.value) return undefined;
    const reply = this.#reply;
    this.#reply = undefined;
    // After a fatal error, such as running out of memory, Go exits without an answer.
    if (!reply) throw new Error("the Go program has exited");
    return reply;
  }
}
