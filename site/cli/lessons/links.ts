// What the addresses in a workshop's Markdown lead to.

import { createHash } from "node:crypto";
import { posix } from "node:path";
import type { Scenario } from "../../src/scenario.ts";
import { lessonPath } from "../../src/workshop/model.ts";
import type { Resolve } from "./prose.ts";
import type { Source } from "./source.ts";

/** What any of a workshop's pages may link to. Paths are from the site's root. */
export interface Targets {
  source: Source;
  lessons: string[];
  reference(kind: "function" | "error", name: string): string | undefined;
  /** Gathers the pictures that are shown, by their paths. */
  pictures: Map<string, Uint8Array>;
}

type Resolved = ReturnType<Resolve>;

const SCHEME = /^([a-z][a-z\d+.-]*):(.*)$/is;
const PICTURE = /\.(png|jpe?g|gif|webp|svg)$/i;

/** Returns the path within the workshop that an address in a folder names, or undefined if it is not relative. */
export function pathOf(address: string, folder: string): string | undefined {
  if (SCHEME.test(address) || /^([/\\#]|$)/.test(address)) return undefined;
  let decoded = address;
  try {
    decoded = decodeURIComponent(address);
  } catch {
    // Then the percent sign is part of the name.
  }
  return posix.join(folder, decoded.replaceAll("\\", "/")).replace(/\/(lesson\.md)?$/, "");
}

/** `lesson` is empty for workshop.md. `start` is absent there, and where it could not be read. */
export function resolver(targets: Targets, lesson: string, start?: Scenario): Resolve {
  const fromHere = (path: string) => (lesson ? `../../${path}` : path);
  return (address, isPicture) => {
    const [, scheme = "", rest = ""] = SCHEME.exec(address) ?? [];
    const path = pathOf(address, lesson);
    if (isPicture) {
      const bytes = path && !path.startsWith("../") && PICTURE.test(path) && targets.source.read(path);
      if (!bytes) return `"${address}" is not a PNG, JPEG, GIF, WebP or SVG file in the workshop's folder`;
      const name = createHash("sha256").update(bytes).digest("hex").slice(0, 16);
      const kept = `pictures/${name}${posix.extname(path).toLowerCase()}`;
      targets.pictures.set(kept, bytes);
      return { src: fromHere(kept) };
    }
    if (/^(https?|mailto)$/i.test(scheme)) return { href: address };
    if (scheme === "function" || scheme === "error") {
      const page = targets.reference(scheme, rest);
      return page ? { href: fromHere(page) } : `the reference has no ${scheme} "${rest}"`;
    }
    if (scheme === "cycle" || scheme === "select") {
      if (!lesson) return `a ${scheme}: link belongs in a lesson`;
      if (!start) return {};
      return scheme === "cycle" ? toCycle(start, rest) : toCode(start, rest);
    }
    if (path === "." || path === "workshop.md") return { href: fromHere("index.html") };
    if (path && targets.lessons.includes(path)) return { href: fromHere(lessonPath(path)) };
    return `"${address}" leads nowhere: a link is to a lesson's folder, to the web, or starts with select:, cycle:, function: or error:`;
  };
}

function toCycle(start: Scenario, number: string): Resolved {
  const index = /^\d+$/.test(number) ? Number(number) - 1 : -1;
  if (!start.cycles[index]) return `there is no cycle ${number}: start.txtar has ${start.cycles.length}`;
  return { href: "#playground", "data-cycle": String(index) };
}

/** Reads [[CYCLE:]FILE:]TEXT. What looks like a cycle or a file, and is none, is part of the text. */
function toCode(start: Scenario, address: string): Resolved {
  const [, number, name = "", rest = ""] = /^(?:(\d+):)?([^:]+):(.*)$/s.exec(address) ?? [];
  const usual = start.view?.cycle ?? start.cycles.length - 1;
  const named = number ? Number(number) - 1 : usual;
  const hasFile = Object.hasOwn(start.cycles[named]?.files ?? {}, name);
  const [cycle, text] = hasFile ? [named, rest] : [usual, address];
  const files = start.cycles[cycle]?.files ?? {};
  const candidates = hasFile ? [name] : ["main.tf", ...Object.keys(files)];
  const file = text && candidates.find((file) => files[file]?.includes(text));
  if (!file) return `${hasFile ? name : "the code"} in cycle ${cycle + 1} of start.txtar has no such text: ${text}`;
  return { href: "#playground", "data-cycle": String(cycle), "data-file": file, "data-select": text };
}
