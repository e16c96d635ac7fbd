// The evaluator comes in two parts: docs/loading.md.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { brotliDecompressSync } from "node:zlib";
import type { Page } from "playwright-core";
import { GoProgram } from "../src/evaluator/go.ts";
import { decode, encode } from "../src/evaluator/message.ts";
import { join } from "../src/evaluator/wasm-file.ts";
import { cut, whole } from "../tools/cut/cut.ts";
import { Program } from "../tools/cut/program.ts";
import { startEvaluator, WASM_PATH } from "../tools/evaluator.ts";
import { crossOrigin } from "../tools/host.ts";
import { Player } from "../tools/player.ts";
import { eventually, pageTest, shows } from "./harness.ts";
import { withFreePage } from "./hosting.ts";

const program = new Program(readFileSync(WASM_PATH));

const shipped = (stem: string) =>
  brotliDecompressSync(readFileSync(`dist/${readdirSync("dist").find((name) => name.startsWith(stem))}`));

test("the two parts that are shipped join to the whole, byte for byte", () => {
  assert.equal(Buffer.compare(join(shipped("evaluator-"), shipped("rest-")), whole(program)), 0);
});

test("wherever the first part stalls, the answer is the same", async () => {
  const text = 'resource "random_pet" "a" { prefix = upper("a") }';
  const expected = (await startEvaluator())("run", { text });
  const inOneSlice = { text, slice: 0 };
  const question = encode("run", 0, inOneSlice);
  const complete = await WebAssembly.compile(whole(program));
  const lacking = { "as Go starts": /./, "deep in an expression": /_hclsyntax\.__FunctionCallExpr_\.Value$/ };
  for (const [where, pattern] of Object.entries(lacking)) {
    const { first } = cut(program, ({ name }) => !pattern.test(name));
    const running = await GoProgram.start(await WebAssembly.compile(first));
    assert.ok(!running.handle(question), where);
    assert.deepEqual(decode(await running.finishIn(complete)), expected, where);
    assert.deepEqual(decode(running.handle(question) as Uint8Array), expected, where);
  }
});

/** No sample of the build calls this function, so it is in the second part. */
const SELDOM = 'length(bcrypt("a", 4))';

const isKept = async () => {
  const [name] = await caches.keys();
  return name !== undefined && (await (await caches.open(name)).keys()).length > 0;
};

/** Holds back the second part until the function that it returns is called. */
async function holdRest(page: Page): Promise<() => void> {
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/rest-*.bin", (route) => held.then(() => route.continue()));
  return release;
}

pageTest("ordinary edits do not wait for the second part, and one that needs it does", async (page, url) => {
  const downloads: string[] = [];
  page.on("request", (request) => downloads.push(...(/\w+(?=-\w+\.bin$)/.exec(request.url()) ?? [])));
  const release = await holdRest(page);
  await Promise.all([page.goto(url), page.waitForRequest("**/rest-*.bin")]);
  const player = new Player(page);
  await player.retype("dev", "prod");
  await shows(player.note("replicas ="), "3");
  const [worker] = page.workers();

  await player.paste(SELDOM);
  await shows(player.find(".status"), "Evaluating…");
  release();
  await shows(player.note("bcrypt"), "60");
  assert.deepEqual(page.workers(), [worker]);
  assert.deepEqual(downloads.sort(), ["brotli", "evaluator", "rest"]);

  // The next page has the whole from the start.
  await eventually(async () => assert.ok(await page.evaluate(isKept)));
  await page.route("**/*.bin", (route) => route.abort());
  await page.reload();
  await shows(player.note("bcrypt"), "60");
});

pageTest(
  "a second part that fails to load is named, the text is kept, and it can be tried again",
  async (page, url) => {
    await page.route("**/rest-*.bin", (route) => route.abort());
    await page.goto(`${url}#code=${encodeURIComponent(SELDOM)}`);
    const player = new Player(page);
    await shows(player.find(".notice"), /Part of the evaluator has not arrived\. rest-\w+\.bin .*\(no connection\)/);
    assert.equal((await player.text()).trim(), SELDOM);

    await player.paste('upper("calm")');
    await shows(player.note("upper"), '"CALM"');
    await player.paste(SELDOM);
    await shows(player.find(".notice"), /has not arrived/);
    await page.unrouteAll();
    await player.button("Try again").click();
    await shows(player.note("bcrypt"), "60");
    await shows(player.find(".notice"), []);
  },
);

pageTest("an embed on another origin gets the second part under the strict policy", (page) =>
  withFreePage(page, (free) =>
    crossOrigin(`<hcl-playground><pre>${SELDOM}</pre></hcl-playground>`, async (host) => {
      await Promise.all([free.goto(host), free.waitForRequest("**/rest-*.bin")]);
      await shows(new Player(free).note("bcrypt"), "60");
      assert.deepEqual(await free.evaluate(() => caches.keys()), []);
    }),
  ),
);
