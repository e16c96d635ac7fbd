// What the site adds to the element: the examples, the drafts, and the address bar.

import examples from "build:examples";
import { effect } from "@preact/signals";
import "./hclplay.ts";
import { mount } from "./app.tsx";
import { Autosave } from "./saving/autosave.ts";
import { listDrafts, readDraft } from "./saving/shelf.ts";

/** What an entry of the tab's history shows when its address has no link. It outlasts a reload and a crash. */
interface Entry {
  draft?: string;
  example?: string;
}

const app = mount(document.querySelector("hcl-playground") as HTMLElement);
const { store } = app;
const autosave = new Autosave(store);
store.examples.value = examples;
app.autosave.value = autosave;

const hasLink = () => /=|^#(s|code)(%|$)/.test(location.hash);

/** Returns false if the address and its entry name nothing. */
function openAddress(): boolean {
  const entry: Entry = history.state ?? {};
  const draft = entry.draft ? readDraft(entry.draft) : undefined;
  const example = examples.find(({ title }) => title === entry.example);
  if (hasLink()) void store.openLink(location.hash);
  else if (draft) autosave.open(draft);
  else if (example) store.show(example.scenario);
  else return false;
  return true;
}

if (!openAddress()) {
  const [newest] = listDrafts();
  if (newest) autosave.open(newest);
  else if (examples[0]) store.show(examples[0].scenario);
}
app.draw();

addEventListener("hashchange", () => {
  autosave.flush();
  openAddress();
});

// Once a link's scenario is edited or left, the address drops it: a reload must not bring back the old text.
effect(() => {
  const { scenario } = store.draft.origin.value;
  const entry: Entry = { draft: autosave.key.value, example: examples.find((e) => e.scenario === scenario)?.title };
  if (entry.draft || entry.example) history.replaceState(entry, "", location.pathname + location.search);
});
