import { useState } from "preact/hooks";
import { fileNames } from "../model/draft.ts";
import type { Autosave } from "../saving/autosave.ts";
import { listDrafts, readDraft, type SavedDraft } from "../saving/shelf.ts";
import { when } from "../saving/when.ts";
import type { Cycle, Scenario } from "../scenario.ts";
import { Dialog } from "./Dialog.tsx";
import { SavedItem } from "./SavedItem.tsx";

export function Drafts({ autosave }: { autosave: Autosave }) {
  const [drafts, setDrafts] = useState<SavedDraft[]>();

  function list() {
    autosave.flush();
    setDrafts(listDrafts());
  }
  function open(draft: SavedDraft, row: HTMLElement) {
    if (draft.key !== autosave.key.value) autosave.open(readDraft(draft.key) ?? draft, "open a draft");
    row.closest("dialog")?.close();
  }
  function remove(key: string) {
    autosave.delete(key);
    list();
  }

  return (
    <>
      <button type="button" class="outlined" aria-haspopup="dialog" onClick={list}>
        Drafts
      </button>
      {drafts && (
        <Dialog title="Drafts" onClose={() => setDrafts(undefined)}>
          <p class="quiet">
            {autosave.failure.value || "Whatever you edit is kept in this browser, as a draft of its own."}
          </p>
          {drafts.length === 0 && <p>There are none yet.</p>}
          <ul class="drafts">
            {drafts.map((draft) => (
              <SavedItem
                key={draft.key}
                noun="draft"
                code={startOf(draft.scenario)}
                details={detailsOf(draft)}
                current={draft.key === autosave.key.value}
                onOpen={(row) => open(draft, row)}
                onDelete={() => remove(draft.key)}
              />
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}

/** The start of each of the last cycle's files. */
function startOf({ cycles }: Scenario): string {
  const last = cycles.at(-1) as Cycle;
  return fileNames(last)
    .map((name) => last.files[name]?.slice(0, 400))
    .join(" ");
}

const detailsOf = ({ saved, scenario: { cycles } }: SavedDraft) =>
  `${when(saved)} · ${cycles.length} ${cycles.length === 1 ? "cycle" : "cycles"}`;
