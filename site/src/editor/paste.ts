import { isolateHistory } from "@codemirror/commands";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import type { Store } from "../model/store.ts";

/** Takes the fence, the byte-order mark or the common indentation off pasted code. Undo brings them back. */
export function cleanPastes(store: Store) {
  async function clean({ view, state: { doc } }: ViewUpdate, from: number, to: number): Promise<void> {
    const [file, text] = [store.draft.file.peek(), doc.sliceString(from, to)];
    const partial = /\S/.test(doc.sliceString(0, from)) || /\S/.test(doc.sliceString(to));
    const insert = await store.session.ask("paste", { file, text, partial });
    const isThere = store.draft.file.peek() === file && view.state.doc.sliceString(from, to) === text;
    if (insert !== text && isThere)
      view.dispatch({ changes: { from, to, insert }, annotations: isolateHistory.of("full") });
  }

  return EditorView.updateListener.of((update) => {
    if (!update.transactions.some((transaction) => transaction.isUserEvent("input"))) return;
    update.changes.iterChanges((_from, _to, from, to, inserted) => {
      // Some keyboards paste by typing, but a key inserts no more than a line's end and its indentation.
      // If the question fails, the text stays as it came, and the update says what is wrong.
      if (/^\ufeff|\S\s*\n\s*\S/.test(inserted.sliceString(0, 1000))) clean(update, from, to).catch(() => {});
    });
  });
}
