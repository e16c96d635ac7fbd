// Writes lib/: what the package runs in Node, with its dependencies bundled in, and its declarations.

import { execFileSync } from "node:child_process";
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { common, generated, urlExports } from "./bundler.ts";
import { notices } from "./notices.ts";
import { writeReference } from "./reference.ts";

const DECLARED = ["api/browser.ts", "api/remark.ts", "hclplay.ts", "scenario.ts"];

/** `files` are those of dist/ that "build:files" names. */
export async function buildLibrary(files: Record<string, string>): Promise<void> {
  rmSync("lib", { recursive: true, force: true });
  const { metafile } = await build({
    ...common,
    entryPoints: {
      node: "site/src/api/node.ts",
      "node-worker": "site/src/api/node-worker.ts",
      remark: "site/src/api/remark.ts",
      cli: "site/cli/main.ts",
    },
    outdir: "lib",
    platform: "node",
    format: "esm",
    minify: false,
    plugins: [
      generated({ "build:files": urlExports(files, "../dist"), "build:assets": "export const assetURLs = new Map();" }),
    ],
  });
  chmodSync("lib/cli.js", 0o755);
  await writeReference();
  writeFileSync("lib/NOTICES.txt", notices(Object.keys(metafile.inputs)));

  const flags = ["--ignoreConfig", "--declaration", "--emitDeclarationOnly", "--noCheck", "--noResolve"];
  const sources = DECLARED.map((name) => `site/src/${name}`);
  execFileSync("node_modules/.bin/tsc", [...flags, "--rootDir", "site/src", "--outDir", "lib/types", ...sources], {
    stdio: "inherit",
  });
}
