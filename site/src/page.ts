// What the site adds to the element: the examples, the drafts, the way to the course, and the address bar.

import examples from "build:examples";
import { effect } from "@preact/signals";
import { h } from "preact";
import "./hclplay.ts";
import { mount } from "./app.tsx";
import { Autosave } from "./saving/autosave.ts";
import { type Entry, leaveEntry, reloadedEntry, setEntry } from "./saving/entry.ts";
import { listDrafts, readDraft } from "./saving/shelf.ts";
import { holdBackUnfinished } from "./saving/unfinished.ts";

const app = mount(document.querySelector("hcl-playground") as HTMLElement);
const { store } = app;
const autosave = new Autosave(store);
holdBackUnfinished(store);
store.examples.value = examples;
app.autosave.value = autosave;
app.additions.value = { masthead: h("a", { class: "learn", href: "learn/index.html" }, "Learn") };

const hasLink = () => /=|^#(s|code)(%|$)/.test(location.hash);

/** Returns false if the entry names nothing that is still there. */
function openEntry(entry: Entry = {}): boolean {
  const draft = entry.draft ? readDraft(entry.draft) : undefined;
  const example = examples.find(({ title }) => title === entry.example);
  if (draft) autosave.open(draft);
  else if (example) store.show(example.scenario);
  return Boolean(draft || example);
}

function openAddress(): boolean {
  if (!hasLink()) return openEntry(history.state ?? {});
  void store.openLink(location.hash);
  return true;
}

if (!openEntry(reloadedEntry()) && !openAddress()) {
  openEntry({ draft: listDrafts()[0]?.key, example: examples[0]?.title });
}
app.draw();

addEventListener("hashchange", () => {
  autosave.flush();
  if (hasLink()) leaveEntry();
  openAddress();
});

effect(() => {
  const { scenario } = store.draft.origin.value;
  const entry = { draft: autosave.key.value, example: examples.find((e) => e.scenario === scenario)?.title };
  if (entry.draft || entry.example) setEntry(entry);
});
