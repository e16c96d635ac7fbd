import { readFileSync } from "node:fs";
import type { Reference } from "./model.ts";

/** Reads the file that the package's build wrote beside its command. */
export const readReference = (): Reference =>
  JSON.parse(readFileSync(new URL("reference.json", import.meta.url), "utf8"));
