// Gives a finished site its service worker.

import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { FILES, type Release } from "../../src/offline/release.ts";
import { rootOf } from "../../src/workshop/frame.tsx";
import { type Files, readFolder } from "../output.ts";
import { bundled, textOf } from "./scripts.ts";

const hashOf = (content: string | Uint8Array) => createHash("sha256").update(content).digest("hex").slice(0, 16);

/** Hosts may not serve hidden files, and embed.html is for other people's pages. */
const isKept = (path: string) => !/(^|\/)(\.|embed\.html$)/.test(path);

const MARK = /<script defer src="[^"]*" data-release="\w+"><\/script>/;

/** The site as it was before `keptOffline`. */
export function notKeptOffline(files: Files): Files {
  const own = [...files].filter(([path]) => !Object.values(FILES).includes(path));
  return new Map(
    own.map(([path, content]) => [path, path.endsWith(".html") ? textOf(content).replace(MARK, "") : content]),
  );
}

export function keptOffline(site: Files): Files {
  const files = notKeptOffline(site).set(FILES.script, bundled("register"));
  const paths = [...files.keys()].filter(isKept).sort();
  const hashes = Object.fromEntries(paths.map((path) => [path, hashOf(files.get(path) as string)]));
  const release: Release = { name: hashOf(JSON.stringify(hashes)), files: hashes };
  for (const path of paths.filter((path) => path.endsWith(".html"))) {
    // It comes before the page's own script, so that it cannot miss the first result.
    const mark = `<script defer src="${rootOf(path)}${FILES.script}" data-release="${release.name}"></script>`;
    files.set(path, textOf(files.get(path) as string).replace(/<script|<\/head>|$/, `${mark}$&`));
  }
  return files.set(FILES.list, JSON.stringify(release)).set(FILES.worker, bundled("service-worker"));
}

/** The same for a site that is on disk already. */
export function keepOffline(folder: string): void {
  const before = readFolder(folder);
  for (const [path, content] of keptOffline(before)) {
    if (content !== before.get(path)) writeFileSync(join(folder, path), content);
  }
}
