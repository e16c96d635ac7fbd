import type { WorkerMessage } from "./answer.ts";
import { decode, encode } from "./message.ts";
import type { Op, Params, Reply } from "./protocol.ts";

/** The budget ends a runaway long before this. The watchdog is for what the budget misses. */
export const WATCHDOG_SECONDS = 20;

/** What a Client needs of its surroundings. */
export interface Host {
  /** The evaluator's first part, or the whole. Neither this nor the next loads anything twice. */
  loadModule(): Promise<WebAssembly.Module>;
  loadWhole(): Promise<WebAssembly.Module>;
  loadAsset(name: string): Promise<Uint8Array>;
  startWorker(): Thread;
}

/** As much of a Web Worker as a Client uses. */
export interface Thread {
  onmessage: ((event: MessageEvent<WorkerMessage>) => void) | null;
  onerror: ((event: ErrorEvent) => void) | null;
  postMessage(message: WebAssembly.Module | Uint8Array, transfer: Transferable[]): void;
  terminate(): void;
}

/** The one worker of a page. It takes one question at a time, from any number of sessions. */
export class Client {
  /** Counts the workers that have been lost, and with them whatever they knew of each session. */
  generation = 0;

  readonly #host: Host;
  #worker?: Thread;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(host: Host) {
    this.#host = host;
  }

  /** Asks a question. Its parameters are read when its turn comes, so that they are the newest. */
  ask<K extends Op>(op: K, session: number, params: () => Params<K>, attachment?: Uint8Array): Promise<Reply<K>> {
    const reply = this.#queue.then(async () => {
      const worker = this.#worker ?? (await this.#start());
      return decode<K>(await this.#exchange(worker, encode(op, session, params(), attachment)));
    });
    this.#queue = reply.catch(() => {});
    return reply;
  }

  /** Asks a question that belongs to no session, and supplies whatever assets the answer says that it needs. */
  async askWithAssets<K extends Op>(op: K, params: Params<K>): Promise<Reply<K>> {
    const reply = await this.ask(op, 0, () => params);
    const needs = (reply.value as { needs?: string[] } | null)?.needs;
    if (!needs) return reply;
    const supply = async (name: string) => this.ask("supply", 0, () => ({ name }), await this.#host.loadAsset(name));
    await Promise.all(needs.map(supply));
    return this.askWithAssets(op, params);
  }

  async #start(): Promise<Thread> {
    const module = await this.#host.loadModule();
    this.#worker = this.#host.startWorker();
    this.#worker.postMessage(module, []);
    return this.#worker;
  }

  /** The time that the rest of the evaluator takes to arrive does not count against the watchdog. */
  async #exchange(worker: Thread, message: Uint8Array): Promise<Uint8Array> {
    try {
      let answer = await send(worker, message);
      while (!answer) answer = await send(worker, await this.#host.loadWhole());
      return answer;
    } catch (error) {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
      this.#worker = undefined;
      this.generation++;
      throw error;
    }
  }
}

/** Resolves to nothing if the worker stalls. */
function send(worker: Thread, message: WebAssembly.Module | Uint8Array): Promise<Uint8Array | undefined> {
  let watchdog: ReturnType<typeof setTimeout>;
  return new Promise<Uint8Array | undefined>((resolve, reject) => {
    const fail = (cause: string) =>
      reject(new Error(`The evaluator ${cause}. Your text is safe, and the next edit starts a new one.`));
    watchdog = setTimeout(() => fail(`was stopped after ${WATCHDOG_SECONDS} seconds`), WATCHDOG_SECONDS * 1000);
    worker.onerror = (event) => fail(`crashed (${event.message || "its script did not load"})`);
    worker.onmessage = ({ data }) => {
      if ("crash" in data) fail(`crashed (${data.crash})`);
      else resolve("reply" in data ? data.reply : undefined);
    };
    worker.postMessage(message, message instanceof Uint8Array ? [message.buffer as ArrayBuffer] : []);
  }).finally(() => clearTimeout(watchdog));
}
