import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { percentile } from "./measure.ts";

const REFERENCES = process.env.HCLPLAY_REFERENCES ?? join(homedir(), ".cache/hclplay-references");

/** The real tools that are installed: among the references, or else on PATH. */
export function realTools(): string[] {
  const onPath = (process.env.PATH ?? "").split(delimiter);
  return Object.entries({ terraform: "terraform", opentofu: "tofu" }).flatMap(
    ([engine, name]) =>
      [join(REFERENCES, engine, "bin"), ...onPath].map((folder) => join(folder, name)).find(existsSync) ?? [],
  );
}

/** Times `plan` in an initialised folder, and returns the tool's version and the median in milliseconds. */
export function timePlan(tool: string, source: string, runs: number): { version: string; median: number } {
  const cwd = mkdtempSync(join(tmpdir(), "hclplay-bench-"));
  const env = { ...process.env, CHECKPOINT_DISABLE: "1" };
  const run = (...args: string[]) =>
    execFileSync(tool, args, { cwd, env, stdio: "pipe", encoding: "utf8", maxBuffer: 1 << 28 });
  try {
    writeFileSync(join(cwd, "main.tf"), source);
    run("init", "-input=false");
    const times = Array.from({ length: runs }, () => {
      const start = performance.now();
      run("plan", "-input=false", "-no-color");
      return performance.now() - start;
    });
    return { version: run("version").split("\n")[0] ?? tool, median: percentile(times, 0.5) };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
