// Writes lib/offline/: the classic scripts that `hclplay-site build` adds to a site, so that it works with no network.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { build, type Plugin } from "esbuild";
import { common, generated } from "./bundler.ts";

const fromDisk: Plugin = {
  name: "from disk",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/transport\.ts$/ }, () => ({
      path: resolve("site/src/offline/disk-transport.ts"),
    }));
  },
};

/** `modules` are the generated ones of dist/, and `worker` is the path of its Web Worker. */
export async function buildOffline(modules: Record<string, string>, worker: string): Promise<void> {
  const classic = { ...common, outdir: "lib/offline", format: "iife" } as const;
  await build({ ...classic, entryPoints: ["site/src/offline/register.ts", "site/src/offline/service-worker.ts"] });
  const workerModule = `export default ${JSON.stringify(readFileSync(worker, "utf8"))}`;
  await build({
    ...classic,
    entryPoints: ["site/src/offline/disk.ts"],
    banner: { js: "const hclplayScript = document.currentScript.src;" },
    define: { "import.meta.url": "hclplayScript" },
    plugins: [fromDisk, generated({ ...modules, "build:worker": workerModule })],
  });
}
