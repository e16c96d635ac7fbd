// Everything that is loaded from dist/ at run time comes through here. The files that hold wasm are shipped
// compressed, since many hosts do not compress it.

import { decoderURL, firstURL, restURL } from "build:files";
import { brotliStream, giveWay, startDecoder } from "./brotli.ts";
import { asWasm, keep, loadKept } from "./kept.ts";
import { once } from "./once.ts";
import { download, nameOf } from "./transport.ts";
import { type Bytes, concat, join } from "./wasm-file.ts";

export { startWorker } from "./transport.ts";

/** The site that this script came with. */
export const playgroundAddress = (): string => import.meta.url.replace(/[^/]*$/, "index.html");

const bytesOf = async (response: Response) => new Uint8Array(await response.arrayBuffer());

/** Returns a file of dist/assets/, such as a provider's schema. */
export async function loadAsset(name: string): Promise<Uint8Array> {
  const { assetURLs } = await import("build:assets");
  const url = assetURLs.get(name);
  if (!url) throw new Error(`This build has no ${name}.`);
  return bytesOf(await download(url));
}

const bodyOf = async (url: URL) => (await download(url)).body as ReadableStream<Bytes>;

const loadDecoder = once(async () =>
  startDecoder(asWasm((await bodyOf(decoderURL)).pipeThrough(new DecompressionStream("gzip")))),
);

/** Gives a part of the evaluator to `compile`, inflated as it arrives. */
async function loadPart<T>(url: URL, compile: (part: ReadableStream<Bytes>) => Promise<T>): Promise<T> {
  const [body] = await Promise.all([bodyOf(url), loadDecoder()]);
  return compile(body.pipeThrough(brotliStream())).catch((cause: Error) => {
    throw new Error(`The evaluator could not be loaded from ${nameOf(url)}: ${cause.message}.`, { cause });
  });
}

let whole: WebAssembly.Module | undefined;
/** The first part's bytes, until the rest has been joined to them. */
let firstChunks: Bytes[] = [];

const loadFirst = once(async () => {
  if (typeof WebAssembly !== "object") {
    throw new Error("This browser has no WebAssembly, or has it turned off, so nothing can be evaluated here.");
  }
  whole = await loadKept();
  if (whole) return whole;
  firstChunks = [];
  const collect = new TransformStream<Bytes, Bytes>({
    transform(chunk, output) {
      firstChunks.push(chunk);
      output.enqueue(chunk);
    },
  });
  return loadPart(firstURL, (first) => WebAssembly.compileStreaming(asWasm(first.pipeThrough(collect))));
});

/** The user may be typing, so each copy of the bytes is a task of its own. */
async function compileWith(restStream: ReadableStream<Bytes>): Promise<WebAssembly.Module> {
  const rest = await bytesOf(new Response(restStream));
  await giveWay();
  const first = concat(firstChunks);
  await giveWay();
  const joined = join(first, rest);
  await giveWay();
  const file = new Blob([joined]);
  const module = await WebAssembly.compileStreaming(asWasm(file));
  // With no room for it, the next page loads the two parts again.
  keep(file).catch(() => {});
  return module;
}

/** The evaluator with every function in it. */
export const loadWhole = once(async () => {
  await loadFirst();
  whole ??= await loadPart(restURL, compileWith).catch((cause: Error) => {
    throw new Error(`Part of the evaluator has not arrived. ${cause.message} Your text is safe.`, { cause });
  });
  firstChunks = [];
  return whole;
});

/** The whole evaluator if that is here already, or else its first part. */
export const loadModule = async (): Promise<WebAssembly.Module> => whole ?? loadFirst();
