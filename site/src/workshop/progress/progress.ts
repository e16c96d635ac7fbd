// A student's work in localStorage, one lesson to a key, so that tabs with different lessons never write the same one.

import { probeStorage, quietly } from "../../saving/storage.ts";
import type { Course } from "../page-data.ts";
import { isWork, merge, same, untouched, VERSION, type Work } from "./work.ts";

const BLOCKED = "This page can't save your work: the browser blocks its storage.";
const FULL = "This page can't save your work: the browser's storage is full.";
const LATER = "This page can't save your work: a newer version of the course has saved some here.";

/** Work that is held in memory, and what was stored when that began. */
interface Unsaved {
  work: Work;
  over: string | null;
}

/** Two workshops may have one title, but not one address too. A folder on disk may move, so it has none. */
function prefixOf({ id, root }: Course): string {
  const place = location.protocol === "file:" ? "" : new URL(root || ".", location.href).pathname;
  return `hclplay:workshop:${JSON.stringify([place, id])}:`;
}

function parse(stored: string | null): { version?: number; work?: Work } {
  try {
    const { version, ...work } = JSON.parse(stored ?? "");
    return { version, work: version === VERSION && isWork(work) ? work : undefined };
  } catch {
    return {};
  }
}

export class Progress {
  /** Why there is no saving. */
  failure = "";

  readonly #prefix: string;
  readonly #unsaved = new Map<string, Unsaved>();
  readonly #listeners: (() => void)[] = [];
  #student?: string;

  /** Work that is `borrowed` is somebody else's: then the browser's storage is neither read nor written. */
  constructor(
    course: Course,
    private readonly borrowed?: Map<string, Work>,
  ) {
    this.#prefix = prefixOf(course);
    if (borrowed) return;
    this.#attempt(probeStorage);
    addEventListener("storage", ({ key }) => (key ?? this.#prefix).startsWith(this.#prefix) && this.#tell());
    // A page that comes back from the history has missed those events.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#tell());
    addEventListener("beforeunload", (event) => {
      this.#flush();
      if ([...this.#unsaved.values()].some(({ work }) => work.code || work.earlier.length)) event.preventDefault();
    });
  }

  /** Calls a function now, and after each change, whichever tab makes it. */
  watch(listener: () => void): void {
    this.#listeners.push(listener);
    listener();
  }

  read(lesson: string): Work | undefined {
    if (this.borrowed) return this.borrowed.get(lesson);
    return this.#unsaved.get(lesson)?.work ?? parse(this.#get(`lesson:${lesson}`)).work;
  }

  /** It may hold lessons that the workshop no longer has. */
  all(): Map<string, Work> {
    const start = `${this.#prefix}lesson:`;
    const keys = quietly(() => Object.keys(localStorage)) ?? [];
    const stored = keys.filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
    const entries = [...stored.sort(), ...this.#unsaved.keys()].map((lesson) => [lesson, this.read(lesson)] as const);
    return new Map(entries.filter((entry): entry is [string, Work] => entry[1] !== undefined));
  }

  /** The edit is made to what is stored at this moment, so it undoes nothing that another tab has done. */
  change(lesson: string, edit: (work: Work) => Work): void {
    const before = this.read(lesson) ?? untouched;
    const edited = edit(before);
    if (same(edited, before)) return;
    const work = { ...edited, saved: Date.now() };
    if (this.borrowed) {
      this.borrowed.set(lesson, work);
    } else {
      const { over } = this.#unsaved.get(lesson) ?? { over: this.#get(`lesson:${lesson}`) };
      this.#unsaved.set(lesson, { work, over });
      this.#flush();
    }
    this.#tell();
  }

  /** Stores the work of several lessons, or else none of it, and then throws. */
  replace(works: Map<string, Work>): void {
    const before = new Map<string, string | null>();
    try {
      for (const [lesson, work] of works) {
        const over = this.#get(`lesson:${lesson}`);
        this.#write(lesson, { work, over });
        before.set(`${this.#prefix}lesson:${lesson}`, over);
      }
    } catch (error) {
      for (const key of before.keys()) localStorage.removeItem(key);
      for (const [key, over] of before) if (over !== null) localStorage.setItem(key, over);
      throw new Error(reason(error));
    }
    this.#tell();
  }

  forget(): void {
    const keys = quietly(() => Object.keys(localStorage)) ?? [];
    for (const key of keys) if (key.startsWith(this.#prefix)) localStorage.removeItem(key);
    this.#student = undefined;
    this.#attempt(probeStorage);
    this.#tell();
  }

  get student(): string {
    return this.#student ?? this.#get("student") ?? "";
  }

  set student(name: string) {
    this.#student = name;
    quietly(() => localStorage.setItem(`${this.#prefix}student`, name));
  }

  #get = (name: string) => quietly(() => localStorage.getItem(this.#prefix + name)) ?? null;

  #flush(): void {
    for (const [lesson, unsaved] of this.#unsaved) {
      this.#attempt(() => {
        this.#write(lesson, unsaved);
        this.#unsaved.delete(lesson);
      });
    }
  }

  #write(lesson: string, { work, over }: Unsaved): void {
    const stored = this.#get(`lesson:${lesson}`);
    const there = parse(stored);
    if ((there.version ?? 0) > VERSION) throw new Error(LATER);
    // What cannot be read may still hold text that its author wants.
    if (stored && !there.work) localStorage.setItem(`${this.#prefix}damaged:${lesson}:${Date.now()}`, stored);
    const whole = there.work && stored !== over ? merge(work, there.work) : work;
    localStorage.setItem(`${this.#prefix}lesson:${lesson}`, JSON.stringify({ ...whole, version: VERSION }));
  }

  #attempt(write: () => void): void {
    try {
      write();
      this.failure = "";
    } catch (error) {
      this.failure = reason(error);
    }
  }

  #tell(): void {
    for (const listener of this.#listeners) listener();
  }
}

function reason(error: unknown): string {
  const { name, message } = error as Error;
  return message === LATER ? LATER : name === "QuotaExceededError" ? FULL : BLOCKED;
}
