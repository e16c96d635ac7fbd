// How the files of dist/ reach a page that is served.

import { workerURL } from "build:files";

export const nameOf = (url: URL) => url.pathname.split("/").at(-1);

export async function download(url: URL): Promise<Response> {
  const response = await fetch(url).catch(() => undefined);
  if (response?.ok) return response;
  throw new Error(`${nameOf(url)} could not be loaded (${response ? `HTTP ${response.status}` : "no connection"}).`);
}

export function startWorker(): Worker {
  if (workerURL.origin === globalThis.origin) return new Worker(workerURL);
  // A worker cannot be loaded from another origin, but it can import a script from one.
  const script = new Blob([`importScripts(${JSON.stringify(workerURL.href)})`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(script));
}
