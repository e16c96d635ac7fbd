// How long the course takes to build, once the evaluator is there.

import { resolve } from "node:path";
import { inFolder } from "../tools/host.ts";
import { runIn } from "../tools/package.ts";
import { atMost, heading, print } from "./print.ts";

async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export async function building(): Promise<void> {
  heading("Building the site, after the wasm file");
  const node = (...args: string[]) => runIn(".", process.execPath, ...args);
  const seconds = await inFolder({}, (out) =>
    secondsFor(() => node(resolve("lib/cli.js"), "build", "examples", "--out", out)),
  );
  print("hclplay-site build examples", `${seconds.toFixed(1)} s`, atMost(seconds, 30, "s"));
}
