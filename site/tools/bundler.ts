// What the bundles for browsers and for Node have in common.

import { readFileSync } from "node:fs";
import { type BuildOptions, type Plugin, transform } from "esbuild";

export const common = {
  bundle: true,
  minify: true,
  metafile: true,
  target: "es2022",
  legalComments: "none",
  alias: { wasm_exec: process.env.WASM_EXEC as string },
} satisfies BuildOptions;

/** Spelled out in full, this is the form in which a user's own bundler finds a file and copies it. */
export const urlOf = (path: string) => `new URL(${JSON.stringify(path)}, import.meta.url)`;

/** The source of a module that exports the address of each of some files of dist/, as seen from `from`. */
export const urlExports = (files: Record<string, string>, from: string) =>
  Object.entries(files)
    .map(([name, file]) => `export const ${name} = ${urlOf(`${from}/${file}`)};`)
    .join("\n");

/** Supplies the modules that ambient.d.ts declares, and style sheets as text. */
export function generated(modules: Record<string, string>): Plugin {
  return {
    name: "generated",
    setup(bundler) {
      bundler.onResolve({ filter: /^build:/ }, ({ path }) => ({ path, namespace: "build" }));
      bundler.onLoad({ filter: /./, namespace: "build" }, ({ path }) => ({ contents: modules[path] }));
      bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
        const { code } = await transform(readFileSync(path), { loader: "css", minify: true });
        return { contents: code, loader: "text" };
      });
    },
  };
}
