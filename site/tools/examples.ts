import { readdirSync, readFileSync } from "node:fs";
import type { Example } from "../src/scenario.ts";
import { startEvaluator } from "./evaluator.ts";

/** Reads examples/, in the order of its file names. The first line of a description is its title. */
export async function readExamples(): Promise<Example[]> {
  const ask = await startEvaluator();
  const names = readdirSync("examples").filter((name) => name.endsWith(".txtar"));
  return names.sort().map((name) => {
    const scenario = ask("parse", { text: readFileSync(`examples/${name}`, "utf8") }).value;
    const [title = name, ...rest] = (scenario.description ?? "").split("\n");
    return { title, scenario: { ...scenario, description: rest.join("\n").trim() } };
  });
}
