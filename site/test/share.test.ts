import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { strFromU8, unzipSync } from "fflate";
import MarkdownIt from "markdown-it";
import type { Scenario } from "../src/scenario.ts";
import { Player } from "../tools/player.ts";
import { eventually, lines, playTest, shows } from "./harness.ts";
import { isAccessible, openHost } from "./hosting.ts";

/** What the Share dialog writes in a format. It stays open. */
async function shared(player: Player, format = "Link"): Promise<string> {
  if (!(await player.find("dialog").count())) await player.button("Share").click();
  await player.find("dialog").getByRole("tab", { name: format }).click();
  const field = player.find("dialog").getByRole("textbox", { name: format });
  await eventually(async () => assert.notEqual(await field.inputValue(), ""));
  return field.inputValue();
}

const close = (player: Player) => player.button("Close").click();
const pack = (json: string | Buffer) => `#s=${deflateRawSync(json).toString("base64url")}`;
const unpack = (link: string) => inflateRawSync(Buffer.from(link.split("#s=")[1] ?? "", "base64url")).toString();

/** Text that does not compress. */
const noise = (count: number) =>
  lines(...Array.from({ length: count }, (_, i) => `# ${createHash("sha256").update(`${i}`).digest("hex")}`));

playTest("a link brings back the scenario, its cycle and its panel", "", async (player) => {
  const cycle = (word: string) => ({ action: "apply" as const, files: { "é.tf": `output "a" { value = "${word}" }` } });
  await player.load({ description: "Ünïcödé", seed: 7, cycles: [cycle("café"), cycle("日本語 🙂"), cycle("ß")] });
  await player.tab(/^Cycle 2/).click();
  await player.tab("Plan").click();
  const { page } = player;
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const link = await shared(player);
  await player.button("Copy").click();
  await shows(player.find("dialog [role=status]"), "Copied.");
  assert.equal(await page.evaluate("navigator.clipboard.readText()"), link);

  // As on a plain-HTTP origin.
  await page.evaluate("delete Navigator.prototype.clipboard");
  await player.button("Copy").click();
  await shows(player.find("dialog [role=status]"), /It is selected/);

  const reader = new Player(await page.context().newPage());
  await reader.page.goto(link);
  await reader.ready();
  await shows(reader.find(".panel"), /"café" -> "日本語 🙂"/);
  assert.deepEqual(await reader.scenario(), { ...(await player.scenario()), view: { cycle: 1, panel: "plan" } });
});

playTest("repeated files cost little, and a long link comes with a warning", "", async (player) => {
  const cycle = { files: { "main.tf": noise(60) } };
  await player.load({ cycles: [cycle] });
  const once = (await shared(player)).length;
  await shows(player.find("dialog .caution"), /chat programs may cut/);
  await close(player);
  await player.load({ cycles: Array(5).fill(cycle) });
  assert.ok((await shared(player)).length < once * 1.1);
});

playTest("each kind of broken link is named, and the stored links still open", "", async (player) => {
  const good = pack(JSON.stringify({ cycles: [{ files: { "main.tf": noise(5) } }] }));
  const before = await player.scenario();
  const go = (fragment: string) => player.page.evaluate((hash) => location.assign(hash), fragment);
  for (const [fragment, cause] of [
    [good.slice(0, -40), /cut short/],
    [`${good.slice(0, 30)}*${good.slice(30)}`, /changed on its way/],
    [pack('{"version":99,"cycles":[]}'), /newer version/],
    [pack(Buffer.alloc(17 << 20, " ")), /inflates past the limit/],
  ] as const) {
    await go(fragment);
    await shows(player.find(".notice"), cause);
    assert.deepEqual(await player.scenario(), before);
  }
  for (const link of readFileSync("evaluator/internal/scenario/testdata/everything.links", "utf8").trim().split("\n")) {
    await player.load("1");
    await go(link.slice(link.indexOf("#")));
    await shows(player.find(".description"), /Every part of the format/);
  }
});

playTest("a state and a sensitive value are named before they are shared, and can be left out", "", async (player) => {
  const state = { version: 4, outputs: { a: { value: "hunter2", type: "string" } }, resources: [] };
  await player.load({
    state,
    cycles: [{ files: { "main.tf": 'variable "pw" { sensitive = true }' }, var: ["pw=hunter2"] }],
  });
  assert.match(unpack(await shared(player)), /hunter2/);
  await shows(player.find("dialog .caution"), /will hold the imported state and the value of var.pw/);
  await isAccessible(player.page);

  await player.find("dialog").getByRole("checkbox", { name: "Leave them out" }).check();
  assert.doesNotMatch(unpack(await shared(player)), /hunter2/);
  for (const format of ["Embed", "Markdown", "Text"]) assert.doesNotMatch(await shared(player, format), /hunter2/);
  assert.doesNotMatch(Object.values(await zipped(player)).join(), /hunter2/);
  assert.deepEqual((await player.scenario()).state, state);
});

async function zipped(player: Player): Promise<Record<string, string>> {
  const [download] = await Promise.all([player.page.waitForEvent("download"), player.button("Download zip").click()]);
  const files = Object.entries(unzipSync(readFileSync(await download.path())));
  return Object.fromEntries(files.map(([name, content]) => [name, strFromU8(content)]));
}

playTest("markup stays text in the embed, the Markdown and the zip", "", async (player) => {
  const markup = "<img src=x> ``` &amp; '$(id)'";
  const code = lines("locals {", `  a = { "${markup}" = lower("</pre>") }`, "", `  b = tonumber("${markup}")`, "}");
  const given: Scenario = {
    description: `${markup}\n\`\`\`\n</pre></hcl-playground><img src=x>`,
    cycles: [{ files: { [`${markup}.tf`]: code }, console: ["local.a"] }],
  };
  await player.load(given);
  const scenario = await player.scenario();
  const files = await shared(player).then(() => zipped(player));
  assert.deepEqual(Object.keys(files).sort(), [
    "scenario/README.md",
    `scenario/cycle-1/${markup}.tf`,
    "scenario/scenario.txtar",
  ]);
  assert.equal(files[`scenario/cycle-1/${markup}.tf`], code);

  const markdown = new MarkdownIt({ html: true });
  for (const text of [await shared(player, "Markdown"), files["scenario/README.md"] ?? ""]) {
    assert.match(markdown.render(text), /&lt;img src=x&gt;/);
    assert.doesNotMatch(markdown.render(text), /<img/);
  }

  // The embed is pasted into Markdown, which is the harder case.
  await openHost(player.page, new URL(".", player.page.url()).href, markdown.render(await shared(player, "Embed")));
  await shows(player.find(".problem").first(), /<img src=x>/);
  assert.deepEqual({ ...(await player.scenario()), view: undefined }, { ...scenario, view: undefined });
  assert.equal(await player.page.locator("img:not(.cm-widgetBuffer)").count(), 0);
});
