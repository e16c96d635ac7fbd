// A student's progress as a file, for another browser or for a teacher. Every later release must read it:
// test/fixtures/progress-v1.json.

import { saveFile } from "../../components/save-file.ts";
import type { Course } from "../page-data.ts";
import type { Progress } from "./progress.ts";
import { isTime, isWork, merge, same, VERSION, type Work } from "./work.ts";

const FORMAT = "hclplay-progress";
/** A browser stores a quarter of this at most. */
const MOST_BYTES = 20_000_000;

export interface Export {
  student: string;
  /** Milliseconds since 1970. */
  exported: number;
  lessons: Map<string, Work>;
}

export function exportProgress(progress: Progress, { id, title }: Course): void {
  const student = progress.student.trim();
  const lessons = Object.fromEntries(progress.all());
  const file = { format: FORMAT, version: VERSION, workshop: { id, title }, student, exported: Date.now(), lessons };
  const stem = `${student || "progress"} ${id}`.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-/, "");
  saveFile(`${stem.slice(0, 80)}.json`, `${JSON.stringify(file, null, 2)}\n`);
}

/** Throws a sentence that names the file, and says what is wrong with it. */
export async function readExport(file: File, course: Course & { lessons: { id: string }[] }): Promise<Export> {
  const refuse = (why: string) => new Error(`${file.name} ${why}.`);
  if (file.size > MOST_BYTES) throw refuse("is too large to be an export of progress");
  const text = await file.text().catch(() => Promise.reject(refuse("could not be read")));
  let content: Record<string, unknown> | null;
  try {
    content = JSON.parse(text);
  } catch {
    throw refuse(text.includes(`"${FORMAT}"`) ? "is cut short or damaged" : "is not an export of progress");
  }
  if (content?.format !== FORMAT) throw refuse("is not an export of progress");
  const { version, student, exported, lessons } = content;
  if (typeof version === "number" && version > VERSION) throw refuse("is from a newer version of hclplay");
  const workshop = content.workshop as Partial<Course> | undefined;
  const isTable = typeof lessons === "object" && lessons !== null && !Array.isArray(lessons);
  if (version !== VERSION || typeof student !== "string" || !isTime(exported) || !isTable) throw refuse("is damaged");

  const entries = Object.entries(lessons);
  const damaged = entries.find(([, work]) => !isWork(work));
  if (damaged) throw refuse(`is damaged, in the lesson “${damaged[0]}”`);
  // A workshop that has been given a new title has a new id, and the same lessons.
  const renamed = entries.length > 0 && entries.every(([lesson]) => course.lessons.some(({ id }) => id === lesson));
  if (workshop?.id !== course.id && !renamed) throw refuse(`is from another workshop, “${workshop?.title}”`);
  return { student, exported, lessons: new Map(entries) };
}

/** Adds an export to what the browser has. Returns the lessons in which the two had different code. */
export function importProgress(progress: Progress, { student, lessons }: Export): string[] {
  const merged = new Map<string, Work>();
  const contested: string[] = [];
  for (const [lesson, theirs] of lessons) {
    const ours = progress.read(lesson);
    merged.set(lesson, ours ? merge(ours, theirs) : theirs);
    if (ours?.code && theirs.code && !same(ours.code.scenario, theirs.code.scenario)) contested.push(lesson);
  }
  progress.replace(merged);
  progress.student ||= student;
  return contested;
}
