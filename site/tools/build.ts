// Writes dist/. build.sh runs this from the repository's root, once it has compiled the wasm file.

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { type BuildOptions, build, type Metafile, type Plugin, transform } from "esbuild";
import { WASM_PATH } from "./evaluator.ts";
import { readExamples } from "./examples.ts";
import { notices } from "./notices.ts";

/** What the evaluator reads on demand, such as provider schemas. */
const ASSETS = "evaluator/internal/assets";
const DECODER = "node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm";

const browser = {
  bundle: true,
  minify: true,
  metafile: true,
  target: "es2022",
  legalComments: "none",
  outdir: "dist",
} satisfies BuildOptions;

/** Supplies the modules that ambient.d.ts declares, and style sheets as text. */
function generated(modules: Record<string, string>): Plugin {
  return {
    name: "generated",
    setup(bundler) {
      bundler.onResolve({ filter: /^build:/ }, ({ path }) => ({ path, namespace: "build" }));
      bundler.onLoad({ filter: /./, namespace: "build" }, ({ path }) => ({ contents: modules[path], loader: "json" }));
      bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
        const { code } = await transform(readFileSync(path), { loader: "css", minify: true });
        return { contents: code, loader: "text" };
      });
    },
  };
}

/** The name ends in .bin so that no host takes the compression for its own. */
function writeHashed(stem: string, content: Buffer): string {
  const name = `${stem}-${createHash("sha256").update(content).digest("hex").slice(0, 8)}.bin`;
  writeFileSync(`dist/${name}`, content);
  return name;
}

/** With its decoder, Brotli is a sixth smaller than gzip here. The higher qualities take much longer. */
const brotli = (data: Buffer) =>
  brotliCompressSync(data, { params: { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 } });

/** Names everything that the page needs for its first result, so that the browser fetches it all at once. */
function writePage(bundles: Metafile, downloads: string[]): void {
  const needed = new Set(Object.keys(bundles.outputs).filter((path) => basename(path) === "page.js"));
  for (const path of needed) {
    for (const next of bundles.outputs[path]?.imports ?? []) {
      if (next.kind === "import-statement") needed.add(next.path);
    }
  }
  const tags = [
    ...[...needed].slice(1).map((path) => `<link rel="modulepreload" href="${basename(path)}">`),
    ...downloads.map((name) => `<link rel="preload" href="${name}" as="fetch" fetchpriority="low" crossorigin>`),
    '<script type="module" src="page.js"></script>',
  ];
  writeFileSync(
    "dist/index.html",
    readFileSync("site/index.html", "utf8").replace("<!-- scripts -->", tags.join("\n    ")),
  );
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
const wasmFile = writeHashed("evaluator", brotli(readFileSync(WASM_PATH)));
const decoderFile = writeHashed("brotli", gzipSync(readFileSync(DECODER), { level: 9 }));

const worker = await build({
  ...browser,
  entryPoints: ["site/src/evaluator/worker.ts"],
  entryNames: "[name]-[hash]",
  alias: { wasm_exec: process.env.WASM_EXEC as string },
});
const workerFile = basename(Object.keys(worker.metafile.outputs)[0] as string);

const modules = await build({
  ...browser,
  entryPoints: ["site/src/hclplay.ts", "site/src/page.ts"],
  format: "esm",
  splitting: true,
  plugins: [
    generated({
      "build:files": JSON.stringify({ wasmFile, decoderFile, workerFile }),
      "build:examples": JSON.stringify(await readExamples()),
    }),
  ],
});

writePage(modules.metafile, [decoderFile, wasmFile]);
for (const name of ["page.css", "icon.svg"]) cpSync(`site/${name}`, `dist/${name}`);
cpSync(ASSETS, "dist/assets", { recursive: true, filter: (path) => !path.endsWith(".go") });
cpSync("LICENSE", "dist/LICENSE.txt");
writeFileSync("dist/NOTICES.txt", notices(Object.keys(modules.metafile.inputs)));
console.log("Built dist/");
