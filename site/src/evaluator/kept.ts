// A site's own page keeps the whole evaluator, inflated and joined, so that the next page has only to compile it.

import { firstURL, restURL } from "build:files";
import { cacheName, FILES, INFLATED } from "../offline/release.ts";

export const asWasm = (body: BodyInit) => new Response(body, { headers: { "Content-Type": "application/wasm" } });

/** Only a page with the build's mark has one: an embed stores nothing in its host's origin. */
function ownCache(): string | undefined {
  const mark = globalThis.document?.querySelector<HTMLScriptElement>(`script[data-release][src$="${FILES.script}"]`);
  return mark && globalThis.caches ? cacheName(new URL(".", mark.src).href, INFLATED) : undefined;
}

/** The names of both parts have hashes in them. */
const key = () => `${firstURL}?${encodeURIComponent(restURL.href)}`;

/** Returns nothing if it is not kept, or cannot be read. */
export async function loadKept(): Promise<WebAssembly.Module | undefined> {
  try {
    const name = ownCache();
    const response = name ? await caches.match(key(), { cacheName: name }) : undefined;
    return response && (await WebAssembly.compileStreaming(response));
  } catch {
    return undefined;
  }
}

/** It takes the place of any other release's. */
export async function keep(whole: Blob): Promise<void> {
  const name = ownCache();
  if (!name) return;
  await caches.delete(name);
  await (await caches.open(name)).put(key(), asWasm(whole));
}
