// The drafts in localStorage, one to a key so that two tabs never write the same list.
// What is stored must be read by every later release: test/fixtures/draft-v1.json.

import type { Scenario } from "../scenario.ts";

const PREFIX = "hclplay:draft:";
const VERSION = 1;

export interface SavedDraft {
  key: string;
  /** Exactly as it is stored, to tell whether another tab has written it since. */
  stored: string;
  /** Milliseconds since 1970. */
  saved: number;
  scenario: Scenario;
}

export const newKey = () => PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Returns nothing for a draft that is missing, damaged or of a later release, and leaves it as it is. */
export function readDraft(key: string): SavedDraft | undefined {
  try {
    const stored = localStorage.getItem(key) ?? "";
    const { version, saved, scenario } = JSON.parse(stored);
    const hasFiles = ({ files }: { files: object }) => Object.values(files).every((text) => typeof text === "string");
    const sound = version === VERSION && Number.isFinite(saved) && scenario.cycles.length > 0;
    return sound && scenario.cycles.every(hasFiles) ? { key, stored, saved, scenario } : undefined;
  } catch {
    return undefined;
  }
}

/** The newest first. */
export function listDrafts(): SavedDraft[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.flatMap((key) => readDraft(key) ?? []).sort((a, b) => b.saved - a.saved);
  } catch {
    return [];
  }
}

/** Returns what it stored. Throws if storage is blocked or full. */
export function writeDraft(key: string, scenario: Scenario): string {
  const stored = JSON.stringify({ version: VERSION, saved: Date.now(), scenario });
  localStorage.setItem(key, stored);
  return stored;
}

export const deleteDraft = (key: string) => localStorage.removeItem(key);
