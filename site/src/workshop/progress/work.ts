// What a student has done in one lesson. It is stored and exported, so every later release must read it:
// test/fixtures/progress-v1.json.

import { isDrawable } from "../../model/drawable.ts";
import type { Scenario } from "../../scenario.ts";

export const VERSION = 1;

export interface Code {
  /** Milliseconds since 1970. */
  saved: number;
  /** The edition of the lesson that it was written for. */
  edition: string;
  scenario: Scenario;
}

export interface Work {
  /** When any of this last changed. */
  saved: number;
  /** The checks have passed at some time, or the lesson has only a question and its answer has been seen. */
  done: boolean;
  /** The first answer. With no choice, the question was skipped. */
  prediction?: { choice?: number; right: boolean };
  /** How the code fared when it was last checked. */
  checks?: { passed: number; total: number };
  /** How many have been opened. */
  hints: number;
  sawSolution: boolean;
  /** Absent while the code is as the lesson starts. */
  code?: Code;
  /** Whatever was put aside for other code, the newest first. */
  earlier: Code[];
}

export const untouched: Work = { saved: 0, done: false, hints: 0, sawSolution: false, earlier: [] };

export const same = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

/** Makes some code the current one, and puts other code aside. Nothing is listed twice. */
export function withCode(work: Work, code: Code | undefined, aside: (Code | undefined)[]): Work {
  const all = [...work.earlier, ...aside].filter((one) => one !== undefined);
  const byText = new Map(all.map((one) => [JSON.stringify(one.scenario), one]));
  byText.delete(JSON.stringify(code?.scenario));
  const earlier = [...byText.values()].sort((a, b) => b.saved - a.saved);
  return { ...work, code, earlier };
}

/** All that either holds. The newer code is the current one. */
export function merge(ours: Work, theirs: Work): Work {
  const [newer, older] = (theirs.code?.saved ?? 0) > (ours.code?.saved ?? 0) ? [theirs, ours] : [ours, theirs];
  const both = {
    ...newer,
    saved: Math.max(ours.saved, theirs.saved),
    done: ours.done || theirs.done,
    prediction: ours.prediction ?? theirs.prediction,
    hints: Math.max(ours.hints, theirs.hints),
    sawSolution: ours.sawSolution || theirs.sawSolution,
  };
  return withCode(both, newer.code, [older.code, ...older.earlier]);
}

type Loose<T> = { [K in keyof T]?: unknown } | null | undefined;

/** The last moment that a Date can hold. */
const END_OF_TIME = 8.64e15;

const isCount = (value: unknown) => Number.isInteger(value) && (value as number) >= 0;
export const isTime = (value: unknown): value is number => isCount(value) && (value as number) <= END_OF_TIME;

function isCode(value: unknown): value is Code {
  const code = value as Loose<Code>;
  return isTime(code?.saved) && typeof code?.edition === "string" && isDrawable(code.scenario);
}

export function isWork(value: unknown): value is Work {
  const work = value as Loose<Work>;
  const [prediction, checks] = [work?.prediction as Work["prediction"], work?.checks as Work["checks"]];
  return (
    isTime(work?.saved) &&
    typeof work?.done === "boolean" &&
    typeof work.sawSolution === "boolean" &&
    isCount(work.hints) &&
    (prediction === undefined || (typeof prediction?.right === "boolean" && isCount(prediction.choice ?? 0))) &&
    (checks === undefined || (isCount(checks?.passed) && isCount(checks.total))) &&
    (work.code === undefined || isCode(work.code)) &&
    Array.isArray(work.earlier) &&
    work.earlier.every(isCode)
  );
}

/** Where a student stands, as a mark and in words. */
export function standing(work: Work | undefined): { state: "new" | "begun" | "done"; mark: string; words: string } {
  if (!work) return { state: "new", mark: "", words: "not begun" };
  if (work.done) return { state: "done", mark: "✓", words: "done" };
  if (!work.checks) return { state: "begun", mark: "•", words: "begun" };
  const { passed, total } = work.checks;
  return { state: "begun", mark: `${passed}/${total}`, words: `${passed} of ${total} checks pass` };
}
