// Everything that is loaded from dist/ at run time comes through here. The files that hold wasm are shipped
// compressed, since many hosts do not compress it.

import { decoderURL, firstURL, restURL } from "build:files";
import { brotliStream, giveWay, startDecoder } from "./brotli.ts";
import { once } from "./once.ts";
import { download, nameOf } from "./transport.ts";
import { type Bytes, join } from "./wasm-file.ts";

export { startWorker } from "./transport.ts";

/** The site that this script came with. */
export const playgroundAddress = (): string => import.meta.url.replace(/[^/]*$/, "index.html");

const bytesOf = async (source: Response | Blob) => new Uint8Array(await source.arrayBuffer());

/** Returns a file of dist/assets/, such as a provider's schema. */
export async function loadAsset(name: string): Promise<Uint8Array> {
  const { assetURLs } = await import("build:assets");
  const url = assetURLs.get(name);
  if (!url) throw new Error(`This build has no ${name}.`);
  return bytesOf(await download(url));
}

const bodyOf = async (url: URL) => (await download(url)).body as ReadableStream<Bytes>;

const asWasm = (body: ReadableStream) => new Response(body, { headers: { "Content-Type": "application/wasm" } });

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

/** The first part's bytes, until the rest has been joined to them. */
let firstBytes: Bytes[] = [];

const loadFirst = once(async () => {
  if (typeof WebAssembly !== "object") {
    throw new Error("This browser has no WebAssembly, or has it turned off, so nothing can be evaluated here.");
  }
  firstBytes = [];
  const keep = new TransformStream<Bytes, Bytes>({
    transform(chunk, output) {
      firstBytes.push(chunk);
      output.enqueue(chunk);
    },
  });
  return loadPart(firstURL, (first) => WebAssembly.compileStreaming(asWasm(first.pipeThrough(keep))));
});

let whole: WebAssembly.Module | undefined;

/** The evaluator with every function in it. */
export const loadWhole = once(async () => {
  await loadFirst();
  whole = await loadPart(restURL, async (stream) => {
    const rest = await bytesOf(new Response(stream));
    const joined = join(await bytesOf(new Blob(firstBytes)), rest);
    await giveWay();
    return WebAssembly.compile(joined);
  }).catch((cause: Error) => {
    throw new Error(`Part of the evaluator has not arrived. ${cause.message} Your text is safe.`, { cause });
  });
  firstBytes = [];
  return whole;
});

/** The whole evaluator if that is here already, or else its first part. */
export const loadModule = async (): Promise<WebAssembly.Module> => whole ?? loadFirst();
