// What a visitor ordinarily does first. The functions that it takes make the evaluator's first part.

import { readdirSync, readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import type { PanelName } from "../../src/evaluator/protocol.ts";
import { FIRST_FOCUS } from "../../src/model/focus.ts";
import { patch } from "../../src/model/patch.ts";
import type { Cycle, Scenario } from "../../src/scenario.ts";
import type { Ask } from "../evaluator.ts";
import type { Func } from "./program.ts";

export interface Samples {
  /** Scenarios that are opened in the page. */
  opened: string[];
  /** Scenarios that are only run, for the parts of the language that they use. */
  run: string[];
}

/** The language itself, and the exact providers. */
const CORE_PACKAGES = [
  "go_cty_cty(_convert|_function)?",
  "hcl_v2(_hclsyntax|_ext_typeexpr)?",
  "evaluator_internal_(addr|budget|config|diag|engine|expr|plan|render|render_diff|run|syntax|value)",
  "provider_(builtin|framework|local|null|random|time)",
  "worker_internal_show",
];
const CORE = new RegExp(`^github\\.com_\\w*(${CORE_PACKAGES.join("|")})\\.`);

/** A margin for what no sample happens to do. Short functions give the most of that for their bytes. */
export const isInMargin = ({ name, body }: Func): boolean => CORE.test(name) && body.length < 1500;

const read = (folder: string, pattern: RegExp) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => readFileSync(`${folder}/${name}`, "utf8"));

const EXPRESSIONS = "evaluator/testdata/expressions";

/** These functions are large, and few people use them. */
const RARE = /bcrypt|rsadecrypt|text(en|de)codebase64|base64g(un)?zip/;

/** A scenario with a cloud provider waits for its schemas, and may as well wait for the cloud's code. */
const CLOUD = /"(aws|google|azurerm|tls)_/;

function inConsole(expressions: string): string {
  const console = expressions.split("\n").filter((line) => /^[^#]/.test(line) && !RARE.test(line));
  const files = { "main.tf": readFileSync(`${EXPRESSIONS}/prelude.tf`, "utf8") };
  return JSON.stringify({ cycles: [{ files, console }] });
}

export const readSamples = (): Samples => ({
  opened: read("examples", /^[^/]*\.txtar$|\/start\.txtar$/).filter((text) => !CLOUD.test(text)),
  run: read(EXPRESSIONS, /^(?!edges).*\.exprs$/).map(inConsole),
});

/** Edits as they are made: one that changes a value, and the mistakes that there are on the way. */
const EDITS: [RegExp, string][] = [
  [/= "/, '= "x'],
  [/= "/, "= "],
  [/= \d/, "$&0"],
  [/\b(var|local|each)\.\w/, "$&x"],
  [/\w\(/, "x$&"],
  [/\}\s*$/, ""],
  [/\{\n/, "$&  x = 1\n"],
  [/\b(var|local)\.\w+/, "$&.x"],
];

function open(ask: Ask, scenario: Scenario): void {
  const cycle = scenario.cycles.length - 1;
  const last = scenario.cycles[cycle] as Cycle;
  const [file = "", text = ""] = Object.entries(last.files).findLast(([name]) => name !== "cloud.hcl") ?? [];
  let sent: Scenario | undefined;
  const update = (next: Scenario, panel: PanelName) => {
    const view = { ...FIRST_FOCUS, cycle, file, panel };
    ask("update", { scenario: patch(sent, next, () => true), fresh: !sent, view, report: Boolean(sent) });
    ask("report", {});
    sent = next;
  };
  for (const panel of ["values", "plan", "state"] as const) update(scenario, panel);
  for (const edit of EDITS) {
    const files = { ...last.files, [file]: text.replace(...edit) };
    update({ ...scenario, cycles: scenario.cycles.with(cycle, { ...last, files }) }, "values");
  }
  update(scenario, "values");
  // Completion is asked for as soon as anybody types.
  for (const start of ["= ", '= "', "var.", "local.", "{\n", 'resource "'].filter((start) => text.includes(start))) {
    ask("complete", { cycle, file, text, offset: text.indexOf(start) + start.length });
  }
  ask("paste", { file, text, partial: false });
  ask("close", {});
}

export function visit(ask: Ask, { opened, run }: Samples): void {
  for (const text of opened) {
    ask("link", { text: `#code=${encodeURIComponent(text)}` });
    ask("compose", { blocks: [{ text }] });
    const { value } = ask("parse", { text });
    open(ask, ask("link", { text: `#s=${deflateRawSync(JSON.stringify(value)).toString("base64url")}` }).value);
  }
  for (const text of run) ask("run", { text });
}
