import type { Scenario } from "../scenario.ts";

/** Whether the page can draw something before the evaluator has said that it is a scenario. */
export function isDrawable(source: unknown): source is Scenario {
  const cycles: unknown = (source as Scenario | undefined)?.cycles;
  const isText = (value: unknown) => typeof value === "string";
  const drawable = ({ files, action = "", advance = "", ...lists }: Record<string, unknown>) =>
    typeof files === "object" &&
    files !== null &&
    [action, advance, ...Object.values(files)].every(isText) &&
    Object.values(lists).every((list) => list === undefined || (Array.isArray(list) && list.every(isText)));
  return Array.isArray(cycles) && cycles.length > 0 && cycles.every((cycle) => cycle && drawable(cycle));
}
