// The licences of everything that ships in dist/ and lib/, from what the compilers say they included.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const DECODER = "node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm";

/** The Rust code in that file, whose package has only its own licence. The build fails if the file names another crate. */
const CRATES = {
  bsd: ["alloc-no-stdlib", "alloc-stdlib", "brotli-decompressor"],
  apache: ["console_error_panic_hook", "dlmalloc", "wasm-bindgen"],
};

interface Dependency {
  name: string;
  folder: string;
}

function go(...args: string[]): string {
  return execFileSync("go", args, { encoding: "utf8", env: { ...process.env, GOOS: "js", GOARCH: "wasm" } }).trim();
}

function goDependencies(): Dependency[] {
  const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}";
  const modules = new Set(go("list", "-deps", "-f", format, "./wasm").split("\n"));
  return [
    { name: `The Go runtime and standard library, ${go("env", "GOVERSION")}`, folder: goLicenceFolder() },
    ...[...modules].sort().map((line) => {
      const [name = "", folder = ""] = line.split("\t");
      return { name, folder };
    }),
  ];
}

/** Some distributions of Go keep its licence beside GOROOT. */
function goLicenceFolder(): string {
  const root = go("env", "GOROOT");
  return [root, join(root, "..")].find((folder) => licenceFiles(folder).length) ?? root;
}

function npmDependencies(inputs: string[]): Dependency[] {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  return [...folders].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    return { name: `${name} ${version}`, folder };
  });
}

const licenceFiles = (folder: string) =>
  readdirSync(folder).filter((name) => /^(licen[cs]e|copying|notice)/i.test(name));

function licencesIn({ name, folder }: Dependency): string[] {
  const texts = licenceFiles(folder).map((file) => readFileSync(join(folder, file), "utf8").trim());
  if (!texts.length) throw new Error(`${name} has no licence file in ${folder}`);
  return texts;
}

const section = (name: string, texts: string[]) =>
  [`${"=".repeat(80)}\n${name}\n${"=".repeat(80)}`, ...texts].join("\n\n");

function crateSections(): string[] {
  // A crate that can panic has the paths of its sources in the file.
  for (const [, crate = ""] of readFileSync(DECODER, "latin1").matchAll(/\/([\w-]+)-\d+\.\d+\.\d+\/src\//g)) {
    if (!Object.values(CRATES).flat().includes(crate)) throw new Error(`${DECODER} has ${crate}, which has no notice`);
  }
  // Go is under the same three clauses.
  const [go = ""] = licencesIn({ name: "Go", folder: goLicenceFolder() });
  const clauses = go.slice(go.indexOf("Redistribution and use")).replace(/Google (LLC|Inc\.)/, "the copyright holder");
  return [
    section(`In brotli-dec-wasm: the Rust crates ${CRATES.bsd.join(", ")}`, [
      "Copyright (c) 2016 Dropbox, Inc.\nAll rights reserved.",
      clauses,
    ]),
    section(`In brotli-dec-wasm: Rust's standard library, and the crates ${CRATES.apache.join(", ")}`, [
      "Copyright The Rust Project Contributors, Nick Fitzgerald and Alex Crichton.",
      "These are under the Apache License 2.0 or the MIT License, at your option. Both are under brotli-dec-wasm above.",
    ]),
  ];
}

/** `inputs` are the source files of the JavaScript bundles. */
export function notices(inputs: string[]): string {
  const sections = [...goDependencies(), ...npmDependencies(inputs)].map((used) =>
    section(used.name, licencesIn(used)),
  );
  if (inputs.some((input) => input.includes("/brotli-dec-wasm/"))) sections.push(...crateSections());
  return `hclplay is under the Mozilla Public License 2.0. It includes the following software.\n\n${sections.join("\n\n")}\n`;
}
