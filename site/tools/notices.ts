// The licences of everything that ships in dist/ and lib/, from what the compilers say they included.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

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

/** `inputs` are the source files of the JavaScript bundles. */
export function notices(inputs: string[]): string {
  const sections = [...goDependencies(), ...npmDependencies(inputs)].map(({ name, folder }) => {
    const texts = licenceFiles(folder).map((file) => readFileSync(join(folder, file), "utf8").trim());
    if (!texts.length) throw new Error(`${name} has no licence file in ${folder}`);
    return [`${"=".repeat(80)}\n${name}\n${"=".repeat(80)}`, ...texts].join("\n\n");
  });
  return `hclplay is under the Mozilla Public License 2.0. It includes the following software.\n\n${sections.join("\n\n")}\n`;
}
