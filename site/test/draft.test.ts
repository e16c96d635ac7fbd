import assert from "node:assert/strict";
import { test } from "node:test";
import { Draft } from "../src/model/draft.ts";
import { patch } from "../src/model/patch.ts";

function draftOf(...texts: string[]): Draft {
  const draft = new Draft();
  draft.load({ cycles: texts.map((text) => ({ files: { "main.tf": text, "other.tf": "same" } })) });
  return draft;
}

const texts = (draft: Draft) => draft.scenario.value.cycles.map(({ files }) => files["main.tf"]);

test("undoing a deletion keeps what has been typed in other cycles since", () => {
  const draft = draftOf("a", "b");
  draft.deleteCycle();
  draft.type("a, edited");
  draft.undo();
  assert.deepEqual(texts(draft), ["a, edited", "b"]);
});

test("redo brings back what was typed in a cycle that undo took away", () => {
  const draft = draftOf("a");
  draft.apply();
  draft.type("b");
  draft.undo();
  assert.deepEqual(texts(draft), ["a"]);
  draft.redo();
  assert.deepEqual(texts(draft), ["a", "b"]);
});

test("Apply carries variables on, but not the flags that are for one run", () => {
  const draft = draftOf("a");
  draft.editCycle({ var: ["x=1"], replace: ["a.b"], target: ["a.b"], advance: "1h" });
  draft.apply();
  const [applied, next] = draft.scenario.value.cycles;
  assert.deepEqual([applied?.action, applied?.replace], ["apply", ["a.b"]]);
  assert.deepEqual(next, { action: "plan", files: applied?.files, var: ["x=1"] });
});

test("a patch holds only the text that has changed", () => {
  const draft = draftOf("a", "b");
  const sent = draft.scenario.value;
  draft.type("c");
  assert.deepEqual(patch(sent, draft.scenario.value, draft.isTyped).cycles, [
    null,
    { files: { "main.tf": "c", "other.tf": null }, typed: true },
  ]);
});
