// Everything that is loaded from dist/ at run time comes through here.

import { decoderURL, wasmURL, workerURL } from "build:files";
import { brotliStream } from "./brotli.ts";

/** The site that this script came with. */
export const playgroundAddress = (): string => import.meta.url.replace(/[^/]*$/, "index.html");

const nameOf = (url: URL) => url.pathname.split("/").at(-1);

async function download(url: URL): Promise<Response> {
  const response = await fetch(url).catch(() => undefined);
  if (response?.ok) return response;
  throw new Error(`${nameOf(url)} could not be loaded (${response ? `HTTP ${response.status}` : "no connection"}).`);
}

/** Returns a file of dist/assets/, such as a provider's schema. */
export async function loadAsset(name: string): Promise<Uint8Array> {
  const { assetURLs } = await import("build:assets");
  const url = assetURLs.get(name);
  if (!url) throw new Error(`This build has no ${name}.`);
  return new Uint8Array(await (await download(url)).arrayBuffer());
}

const bodyOf = async (url: URL) => (await download(url)).body as ReadableStream<Uint8Array<ArrayBuffer>>;

const asWasm = (body: ReadableStream) => new Response(body, { headers: { "Content-Type": "application/wasm" } });

/** Compiles the evaluator while it downloads. It is shipped compressed, since many hosts do not compress wasm. */
export async function loadModule(): Promise<WebAssembly.Module> {
  if (typeof WebAssembly !== "object") {
    throw new Error("This browser has no WebAssembly, or has it turned off, so nothing can be evaluated here.");
  }
  const [wasm, decoder] = await Promise.all([bodyOf(wasmURL), bodyOf(decoderURL)]);
  try {
    const inflate = await brotliStream(asWasm(decoder.pipeThrough(new DecompressionStream("gzip"))));
    return await WebAssembly.compileStreaming(asWasm(wasm.pipeThrough(inflate)));
  } catch (cause) {
    throw new Error(`The evaluator could not be loaded from ${nameOf(wasmURL)}: ${(cause as Error).message}`, {
      cause,
    });
  }
}

export function startWorker(): Worker {
  if (workerURL.origin === globalThis.origin) return new Worker(workerURL);
  // A worker cannot be loaded from another origin, but it can import a script from one.
  const script = new Blob([`importScripts(${JSON.stringify(workerURL.href)})`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(script));
}
