// The native command, which build.sh has built.

import { spawnSync } from "node:child_process";
import type { Result, Scenario } from "../src/scenario.ts";
import { median } from "./measure.ts";

const RUNS = 5;

function hclplay(scenario: Scenario, ...flags: string[]): string {
  const options = { input: JSON.stringify(scenario), encoding: "utf8", maxBuffer: 1 << 28 } as const;
  const { status, stdout, stderr, error } = spawnSync(".cache/bin/hclplay", ["run", ...flags, "-"], options);
  if (status !== 0 && status !== 1) throw error ?? new Error(stderr);
  return stdout;
}

export const resultOf = (scenario: Scenario): Result => JSON.parse(hclplay(scenario, "--json"));

/** The summaries of the last cycle's errors. */
export function errorsIn({ cycles }: Result): string[] {
  return (cycles.at(-1)?.diagnostics ?? []).filter(({ severity }) => severity === "error").map((d) => d.summary);
}

/** The median milliseconds from the start of a process to its end. */
export function timeNative(scenario: Scenario): number {
  const time = () => {
    const start = performance.now();
    hclplay(scenario);
    return performance.now() - start;
  };
  return median(Array.from({ length: RUNS }, time));
}
