// The wasm evaluator in Node, for the build and the tests.

import { readFile } from "node:fs/promises";
import { startGo } from "../src/evaluator/go.ts";
import { decode, encode } from "../src/evaluator/message.ts";
import type { Op, Params, Reply } from "../src/evaluator/protocol.ts";

/** Where build.sh leaves it, before it is compressed into dist/. */
export const WASM_PATH = ".cache/hclplay.wasm";

export type Ask = <K extends Op>(op: K, params: Params<K>, attachment?: Uint8Array) => Reply<K>;

export async function startEvaluator(): Promise<Ask> {
  const { handle } = await startGo(await WebAssembly.compile(await readFile(WASM_PATH)));
  return (op, params, attachment) => decode(handle(encode(op, 0, params, attachment)));
}
