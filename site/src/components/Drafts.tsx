import { useState } from "preact/hooks";
import { fileNames } from "../model/draft.ts";
import type { Autosave } from "../saving/autosave.ts";
import { listDrafts, readDraft, type SavedDraft } from "../saving/shelf.ts";
import type { Cycle, Scenario } from "../scenario.ts";
import { Dialog } from "./Dialog.tsx";
import { IconButton } from "./IconButton.tsx";

export function Drafts({ autosave }: { autosave: Autosave }) {
  const [drafts, setDrafts] = useState<SavedDraft[]>();
  const [doomed, setDoomed] = useState("");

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
              <li key={draft.key} aria-current={draft.key === autosave.key.value}>
                <button type="button" class="saved" onClick={(event) => open(draft, event.currentTarget)}>
                  <code>{titleOf(draft.scenario)}</code>
                  <span class="quiet">{detailsOf(draft)}</span>
                </button>
                {doomed === draft.key ? (
                  <button type="button" class="error" ref={(node) => node?.focus()} onClick={() => remove(draft.key)}>
                    Delete for good
                  </button>
                ) : (
                  <IconButton icon="close" label="Delete this draft" onClick={() => setDoomed(draft.key)} />
                )}
              </li>
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}

/** The start of the last cycle's code, on one line. */
function titleOf({ cycles }: Scenario): string {
  const last = cycles.at(-1) as Cycle;
  const code = fileNames(last).map((name) => last.files[name]?.slice(0, 400));
  return code.join(" ").replace(/\s+/g, " ").trim().slice(0, 120) || "(empty)";
}

function detailsOf({ saved, scenario: { cycles } }: SavedDraft): string {
  const when = new Date(saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return `${when} · ${cycles.length} ${cycles.length === 1 ? "cycle" : "cycles"}`;
}
