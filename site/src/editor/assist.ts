// Completion and hover help. The evaluator decides what to offer.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  completionKeymap,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type EditorState, Prec } from "@codemirror/state";
import { type EditorView, hoverTooltip, keymap } from "@codemirror/view";
import type { Cursor, Help } from "../evaluator/protocol.ts";
import type { Store } from "../model/store.ts";
import { element, spanNodes } from "./dom.ts";

const NAME = /[\p{L}\p{N}_:-]*$/u;
const WHOLE_NAME = new RegExp(`^${NAME.source}`, "u");

/** `file` names the file being edited, and is empty for the console's prompt. */
export function assist(store: Store, file: () => string) {
  const cursor = (state: EditorState, offset: number): Cursor => ({
    cycle: store.draft.index.value,
    file: file(),
    text: state.doc.toString(),
    offset,
  });

  async function complete(context: CompletionContext): Promise<CompletionResult | null> {
    if (!context.explicit && !context.matchBefore(/[\p{L}\p{N}_.:]$/u)) return null;
    const answer = await store.session.ask("complete", cursor(context.state, context.pos)).catch(() => null);
    return answer && { ...answer, validFor: WHOLE_NAME };
  }

  async function hover(view: EditorView, offset: number, side: number) {
    const help = await store.session.ask("hover", cursor(view.state, offset - (side < 0 ? 1 : 0))).catch(() => null);
    return help && { pos: help.from, end: help.to, above: true, create: () => ({ dom: helpNode(help) }) };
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
    hoverTooltip(hover, { hideOnChange: true }),
  ];
}

/** After a name that has been typed in full, Enter means Enter. */
function acceptIfItAdds(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  const typed = NAME.exec(view.state.sliceDoc(view.state.doc.lineAt(head).from, head))?.[0] ?? "";
  return selectedCompletion(view.state)?.label !== typed && acceptCompletion(view);
}

function helpNode({ title, type, text, value }: Help): HTMLElement {
  return element(
    "div",
    "help",
    element("div", "help-title", title, type ? element("span", "type", type) : ""),
    text ? element("p", "", text) : "",
    value ? element("pre", "", ...spanNodes(value)) : "",
  );
}
