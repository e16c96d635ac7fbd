// The native command, which build.sh has built.

import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import type { Result, Scenario } from "../src/scenario.ts";
import { timeCommand } from "./process.ts";

const COMMAND = ".cache/bin/hclplay";
const SOURCE = ".cache/bench/scenario.json";
const RUNS = 10;

export function resultOf(scenario: Scenario): Result {
  const options = { input: JSON.stringify(scenario), encoding: "utf8", maxBuffer: 1 << 28 } as const;
  const { status, stdout, stderr, error } = spawnSync(COMMAND, ["run", "--json", "-"], options);
  if (status !== 0 && status !== 1) throw error ?? new Error(stderr);
  return JSON.parse(stdout);
}

/** The summaries of the last cycle's errors. */
export function errorsIn({ cycles }: Result): string[] {
  return (cycles.at(-1)?.diagnostics ?? []).filter(({ severity }) => severity === "error").map((d) => d.summary);
}

export async function timeNative(scenario: Scenario): Promise<number> {
  writeFileSync(SOURCE, JSON.stringify(scenario));
  return (await timeCommand([COMMAND, "run", SOURCE], RUNS)).time;
}
