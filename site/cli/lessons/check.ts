import { basename, join, resolve } from "node:path";
import type { Client } from "../../src/evaluator/client.ts";
import { counted } from "../command.ts";
import { describe, openWorkshop } from "./open.ts";
import { prove } from "./prove.ts";
import { Folder } from "./source.ts";
import { isLesson, isWorkshop, within } from "./workshop.ts";

export function holdsLessons(path: string): boolean {
  const folder = new Folder(path);
  return isWorkshop(folder) || isLesson(folder, "");
}

/** Checks a workshop, or one lesson of one. It prints what it finds, and says whether all is well. */
export async function checkLessons(path: string, client: Client): Promise<boolean> {
  const only = isWorkshop(new Folder(path)) ? undefined : basename(resolve(path));
  const folder = new Folder(only ? join(path, "..") : path);
  const reading = await openWorkshop(folder, client);
  const lessons = [...reading.lessons].filter(([id]) => !only || id === only);
  if (!lessons.length)
    throw new Error(`${path} is a draft, since its name starts with "_" or "."; rename it to check it`);

  const mistakes = reading.mistakes.filter(({ file }) => !only || file.startsWith(`${only}/`));
  for (const [id, lesson] of lessons) mistakes.push(...within(id, await prove(lesson, client)));
  for (const mistake of mistakes) console.log(describe(folder, mistake));
  const answers = lessons.flatMap(([, lesson]) => Object.keys(lesson.answers)).length;
  const outcome = mistakes.length ? counted(mistakes.length, "mistake") : "all hold";
  console.log(`${counted(lessons.length, "lesson")} with ${counted(answers, "answer")}: ${outcome}.`);
  return !mistakes.length;
}
