// From the linker's file to the two that are shipped.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";
import type { Bytes } from "../../src/evaluator/wasm-file.ts";
import { WASM_PATH } from "../evaluator.ts";
import { cut, type Parts } from "./cut.ts";
import { isInMargin, readSamples, visit } from "./ordinary.ts";
import { Program } from "./program.ts";
import { functionsUsed } from "./usage.ts";

/** With its decoder, Brotli is a quarter smaller than gzip here. The last quality takes much longer. */
const QUALITY = process.env.HCLPLAY_QUICK ? 1 : 10;
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: QUALITY, [constants.BROTLI_PARAM_LGWIN]: 24 } };

/** Keeps the last thing that was made under a name, since most builds change only the page. */
async function kept(name: string, inputs: (string | Uint8Array)[], make: () => Promise<Bytes>): Promise<Bytes> {
  const folder = `.cache/kept/${name}`;
  const path = `${folder}/${inputs.reduce((hash, input) => hash.update(input), createHash("sha256")).digest("hex")}`;
  if (!existsSync(path)) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${path}.part`, await make());
    renameSync(`${path}.part`, path);
  }
  return readFileSync(path);
}

const compress = (name: string, part: Bytes) =>
  kept(name, [JSON.stringify(BROTLI), part], () => promisify(brotliCompress)(part, BROTLI));

export async function packEvaluator(): Promise<Parts> {
  const file = readFileSync(WASM_PATH);
  const program = new Program(file);
  const samples = readSamples();
  const sources = ["ordinary", "usage"].map((name) => readFileSync(`site/tools/cut/${name}.ts`));
  const inputs = [file, JSON.stringify(samples), ...sources];
  const used = await kept("used", inputs, () => functionsUsed(program, (ask) => visit(ask, samples)));
  const parts = cut(program, (func, index) => used[index] === 1 || isInMargin(func));
  const [first, rest] = await Promise.all([compress("first", parts.first), compress("rest", parts.rest)]);
  return { first, rest };
}
