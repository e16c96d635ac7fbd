// Everything that is loaded from dist/ at run time comes through here.

import { decoderFile, wasmFile, workerFile } from "build:files";
import { brotliStream } from "./brotli.ts";

const locate = (name: string) => new URL(name, import.meta.url);

async function download(name: string): Promise<Response> {
  const response = await fetch(locate(name)).catch(() => undefined);
  if (response?.ok) return response;
  throw new Error(`${name} could not be loaded (${response ? `HTTP ${response.status}` : "no connection"}).`);
}

/** Returns a file of dist/assets/, such as a provider's schema. */
export async function loadAsset(name: string): Promise<Uint8Array> {
  return new Uint8Array(await (await download(`assets/${name}`)).arrayBuffer());
}

const bodyOf = async (name: string) => (await download(name)).body as ReadableStream<Uint8Array<ArrayBuffer>>;

const asWasm = (body: ReadableStream) => new Response(body, { headers: { "Content-Type": "application/wasm" } });

/** Compiles the evaluator while it downloads. It is shipped compressed, since many hosts do not compress wasm. */
export async function loadModule(): Promise<WebAssembly.Module> {
  if (typeof WebAssembly !== "object") {
    throw new Error("This browser has no WebAssembly, or has it turned off, so nothing can be evaluated here.");
  }
  const [wasm, decoder] = await Promise.all([bodyOf(wasmFile), bodyOf(decoderFile)]);
  try {
    const inflate = await brotliStream(asWasm(decoder.pipeThrough(new DecompressionStream("gzip"))));
    return await WebAssembly.compileStreaming(asWasm(wasm.pipeThrough(inflate)));
  } catch (cause) {
    throw new Error(`The evaluator could not be loaded from ${wasmFile}: ${(cause as Error).message}`, { cause });
  }
}

export function startWorker(): Worker {
  const url = locate(workerFile);
  if (url.origin === location.origin) return new Worker(url);
  // A worker cannot be loaded from another origin, but it can import a script from one.
  const script = new Blob([`importScripts(${JSON.stringify(url.href)})`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(script));
}
