// The values beside the lines.

import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { Note } from "../evaluator/protocol.ts";
import { element, spanNodes } from "./dom.ts";

/** With fewer columns than this to spare, a long value goes under its line. */
const ROOM = 18;
/** The columns that a note's arrow and padding take. */
const FRAME = 4;

class NoteWidget extends WidgetType {
  readonly #key: string;

  /** `room` is the columns that it may take. With an `indent`, it stands under its line. */
  constructor(
    readonly note: Note,
    readonly room: number,
    readonly indent?: number,
  ) {
    super();
    this.#key = JSON.stringify([note.spans, room, indent]);
  }

  override eq(other: NoteWidget): boolean {
    return this.#key === other.#key;
  }

  toDOM(): HTMLElement {
    const node = element("span", "note", ...spanNodes(this.note.spans));
    node.title = node.textContent ?? "";
    node.style.maxWidth = `${this.room}ch`;
    if (this.indent === undefined) return node;
    node.style.marginLeft = `${this.indent}ch`;
    return element("div", "under", node);
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

function decorate(state: EditorState, notes: Note[], columns: number): DecorationSet {
  const widgets = notes
    .filter((note) => note.line <= state.doc.lines)
    .map((note) => {
      const line = state.doc.line(note.line);
      const wanted = note.spans.reduce((sum, span) => sum + span.text.length, FRAME);
      const room = columns - line.length;
      const indent = Math.max(line.text.search(/\S/), 0);
      const block = room < Math.min(wanted, ROOM);
      const widget = block ? new NoteWidget(note, columns - indent, indent) : new NoteWidget(note, room);
      return Decoration.widget({ widget, block, side: 1 }).range(line.to);
    });
  return Decoration.set(widgets, true);
}

export const setNotes = StateEffect.define<{ notes: Note[]; columns: number }>();

export const notesField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, transaction) {
    const effect = transaction.effects.find((effect) => effect.is(setNotes));
    if (effect) return decorate(transaction.state, effect.value.notes, effect.value.columns);
    if (!transaction.docChanged) return decorations;

    // Until new values come, each old one stays at the end of its line, unless that line's end was deleted.
    const moved = [];
    for (const cursor = decorations.iter(); cursor.value; cursor.next()) {
      let deleted = false;
      transaction.changes.iterChangedRanges((from, to) => {
        const line = transaction.startState.doc.lineAt(cursor.from);
        deleted ||= from <= line.from && to >= line.to;
      });
      const end = transaction.newDoc.lineAt(transaction.changes.mapPos(cursor.from, -1)).to;
      if (!deleted) moved.push(cursor.value.range(end));
    }
    return Decoration.set(moved, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
