// The wasm evaluator in Node, for the build and the tests.

import { readFileSync } from "node:fs";
import { GoProgram } from "../src/evaluator/go.ts";
import { decode, encode } from "../src/evaluator/message.ts";
import type { Op, Params, Reply } from "../src/evaluator/protocol.ts";

/** Where build.sh leaves it, before it is cut in two and compressed into dist/. */
export const WASM_PATH = ".cache/hclplay.wasm";

/** What the evaluator reads on demand, such as provider schemas. */
export const ASSETS = "evaluator/internal/assets";

export type Ask = <K extends Op>(op: K, params: Params<K>, attachment?: Uint8Array) => Reply<K>;

/** Questions to a program that has every function, with the assets that they need supplied. */
export function asker(program: GoProgram): Ask {
  const ask: Ask = (op, params, attachment) => {
    const reply = decode<typeof op>(program.handle(encode(op, 0, params, attachment)) as Uint8Array);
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
