// The wasm evaluator in Node, for the build and the tests.

import { readFileSync } from "node:fs";
import { GoProgram } from "../src/evaluator/go.ts";
import { decode, encode, resume } from "../src/evaluator/message.ts";
import type { Op, Params, Reply } from "../src/evaluator/protocol.ts";

/** Where build.sh leaves it, before it is cut in two and compressed into dist/. */
export const WASM_PATH = ".cache/hclplay.wasm";

/** What the evaluator reads on demand, such as provider schemas. */
export const ASSETS = "evaluator/internal/assets";

export type Ask = <K extends Op>(op: K, params: Params<K>, attachment?: Uint8Array) => Reply<K>;

/** Questions to a program that has every function, with the assets that they need supplied. */
export function asker(program: GoProgram): Ask {
  const ask: Ask = (op, params, attachment) => {
    const send = (message: Uint8Array) => decode<typeof op>(program.handle(message) as Uint8Array);
    // A first slice that is over at once takes the same code on every machine, which is what the cut notes.
    let reply = send(encode(op, 0, { ...params, slice: 1e-6 }, attachment));
    while ("task" in reply) reply = send(resume(reply, false));
    const needs = (reply.value as { needs?: string[] } | null)?.needs;
    if (!needs) return reply;
    for (const name of needs) ask("supply", { name }, readFileSync(`${ASSETS}/${name}`));
    return ask(op, params, attachment);
  };
  return ask;
}

export async function startEvaluator(): Promise<Ask> {
  return asker(await GoProgram.start(await WebAssembly.compile(readFileSync(WASM_PATH))));
}
