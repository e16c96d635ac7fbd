// How long the rest of build.sh takes once the wasm file is compiled and compressed. It makes dist/ again as it was.

import { runIn } from "../tools/package.ts";
import { atMost, heading, print } from "./print.ts";

const STEPS = {
  "the playground, the package and the reference": [".cache/tools/build.js"],
  "the course": ["lib/cli.js", "build", "examples", "--out", "dist/learn"],
};

export async function building(): Promise<void> {
  heading("Building the site, after the wasm file");
  let whole = 0;
  for (const [label, args] of Object.entries(STEPS)) {
    const start = performance.now();
    await runIn(".", process.execPath, ...args);
    const seconds = (performance.now() - start) / 1000;
    print(label, `${seconds.toFixed(1)} s`);
    whole += seconds;
  }
  print("the whole site", `${whole.toFixed(1)} s`, atMost(whole, 30, "s"));
}
