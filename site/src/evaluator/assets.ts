// Everything that is loaded from dist/ at run time comes through here.

import { wasmFile, workerFile } from "build:files";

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

const GZIP_FIRST_BYTE = 0x1f;

/** Compiles the evaluator while it downloads. */
export async function loadModule(): Promise<WebAssembly.Module> {
  if (typeof WebAssembly !== "object") {
    throw new Error("This browser has no WebAssembly, or has it turned off, so nothing can be evaluated here.");
  }
  // It is shipped gzipped, since many hosts do not compress wasm. Some hosts inflate it on the way.
  const [probe, body] = ((await download(wasmFile)).body as ReadableStream<Uint8Array<ArrayBuffer>>).tee();
  const reader = probe.getReader();
  const gzipped = (await reader.read()).value?.[0] === GZIP_FIRST_BYTE;
  void reader.cancel();
  const wasm = gzipped ? body.pipeThrough(new DecompressionStream("gzip")) : body;
  return WebAssembly.compileStreaming(new Response(wasm, { headers: { "Content-Type": "application/wasm" } }));
}

export function startWorker(): Worker {
  const url = locate(workerFile);
  if (url.origin === location.origin) return new Worker(url);
  // A worker cannot be loaded from another origin, but it can import a script from one.
  const script = new Blob([`importScripts(${JSON.stringify(url.href)})`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(script));
}
