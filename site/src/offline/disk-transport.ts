// Takes the place of evaluator/transport.ts in a site that is opened from disk, where only a classic script can be loaded.

import workerSource from "build:worker";

export const nameOf = (url: URL) => url.pathname.split("/").at(-1);

/** Each file has been wrapped in a script, which leaves it on its own element in base64. */
export async function download(url: URL): Promise<Response> {
  const script: HTMLScriptElement & { base64?: string } = document.createElement("script");
  script.src = `${url}.js`;
  await new Promise((resolve) => {
    script.onload = script.onerror = resolve;
    document.head.append(script);
  });
  script.remove();
  if (script.base64 === undefined) throw new Error(`${nameOf(url)}.js is missing or damaged; unpack the zip again.`);
  return fetch(`data:;base64,${script.base64}`);
}

export const startWorker = () => new Worker(URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" })));
