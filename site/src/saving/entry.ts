import { quietly } from "./storage.ts";

/** What an entry of the tab's history shows when its address has no link. It outlasts a reload and a crash. */
export interface Entry {
  draft?: string;
  example?: string;
}

/** A reload that starts as the address changes gets the old address, so the entry is kept here as well. */
const NEWEST = "hclplay:entry";

/** Drops any link from the address: a reload must not bring back the text from before the edits. */
export function setEntry(entry: Entry): void {
  history.replaceState(entry, "", location.pathname + location.search);
  quietly(() => sessionStorage.setItem(NEWEST, JSON.stringify(entry)));
}

export const leaveEntry = () => quietly(() => sessionStorage.removeItem(NEWEST));

/** The entry that was on show, if the page has just been reloaded. */
export function reloadedEntry(): Entry | undefined {
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (load?.type !== "reload") leaveEntry();
  return quietly(() => JSON.parse(sessionStorage.getItem(NEWEST) ?? ""));
}
