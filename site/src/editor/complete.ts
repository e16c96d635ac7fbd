// Completion. The evaluator decides what to offer.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  completionKeymap,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import type { Store } from "../model/store.ts";
import { cursorAt } from "./cursor.ts";

const NAME = /[\p{L}\p{N}_:-]*$/u;
const WHOLE_NAME = new RegExp(`^${NAME.source}`, "u");

/** `file` names the file being edited, and is empty for the console's prompt. */
export function completion(store: Store, file: () => string) {
  async function complete(context: CompletionContext): Promise<CompletionResult | null> {
    // The options show values.
    if (store.session.withheld.value) return null;
    if (!context.explicit && !context.matchBefore(/[\p{L}\p{N}_.:]$/u)) return null;
    const answer = await store.session
      .ask("complete", cursorAt(store, file(), context.state, context.pos))
      .catch(() => null);
    return answer && { ...answer, validFor: WHOLE_NAME };
  }

  return [
    autocompletion({ override: [complete], icons: false, defaultKeymap: false, maxRenderedOptions: 40 }),
    Prec.highest(
      keymap.of([
        ...completionKeymap.filter((binding) => binding.key !== "Enter"),
        { key: "Enter", run: acceptIfItAdds },
        { key: "Tab", run: acceptCompletion },
      ]),
    ),
  ];
}

/** After a name that has been typed in full, Enter means Enter. */
function acceptIfItAdds(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  const typed = NAME.exec(view.state.sliceDoc(view.state.doc.lineAt(head).from, head))?.[0] ?? "";
  return selectedCompletion(view.state)?.label !== typed && acceptCompletion(view);
}
