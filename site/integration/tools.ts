import { spawnSync } from "node:child_process";

const pathOf = (program: string) =>
  spawnSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" }).stdout.trim();

/** The options of a test that cannot run without some programs. */
export function needs(...programs: string[]): { skip: string | false } {
  const missing = programs.filter((program) => !pathOf(program));
  return { skip: missing.length > 0 && `not on PATH: ${missing.join(", ")}` };
}
