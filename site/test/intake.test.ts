import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { zipSync } from "fflate";
import type { Player } from "../tools/player.ts";
import { eventually, playTest, shows } from "./harness.ts";

const scratch = mkdtempSync(join(tmpdir(), "hclplay-intake-"));
after(() => rmSync(scratch, { recursive: true }));

/** Writes files into a new folder, and returns the path of the first one's top. */
function write(files: Record<string, string | Uint8Array>): string {
  const folder = mkdtempSync(join(scratch, "drop-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return join(folder, Object.keys(files)[0]?.split("/")[0] ?? "");
}

/** Drags from the desktop, as only the browser's own protocol can. */
async function drop(player: Player, path: string, y = 300): Promise<void> {
  const devtools = await player.page.context().newCDPSession(player.page);
  const drag = { x: 300, y, data: { items: [], files: [path], dragOperationsMask: 1 } };
  for (const type of ["dragEnter", "dragOver"] as const)
    await devtools.send("Input.dispatchDragEvent", { type, ...drag });
  await player.find(".drop-zone").getByText("Everything stays in your browser").waitFor();
  for (const type of ["dragOver", "drop"] as const) await devtools.send("Input.dispatchDragEvent", { type, ...drag });
}

async function pick(player: Player, path: string): Promise<void> {
  await player.find(".open-menu summary").click();
  const [chooser] = await Promise.all([player.page.waitForEvent("filechooser"), player.button(/^Open files/).click()]);
  await chooser.setFiles(path);
}

const pet = 'resource "random_pet" "a" {}\n';

playTest(
  "a dropped folder with its state plans no change",
  `-- cycle apply --\n-- main.tf --\n${pet}`,
  async (player) => {
    await player.tab("State").click();
    const [download] = await Promise.all([player.page.waitForEvent("download"), player.button("Download").click()]);
    const state = readFileSync(await download.path());
    await drop(
      player,
      write({ "app/pets.tf": pet, "app/terraform.tfstate": state, "app/.terraform/providers/big": "x" }),
    );
    await shows(player.find(".files [role=tab]"), "pets.tf");
    await shows(player.find(".outcome"), "no changes");
    await player.button("Remove the starting state").click();
    await shows(player.find(".outcome"), "+1");
  },
);

const remote = 'module "m" {\n  source = "acme/label/null"\n}\noutput "name" {\n  value = module.m.name\n}\n';

playTest("a folder that is added stands in for a remote module", remote, async (player) => {
  await shows(player.note("value ="), "(known after apply)");
  await drop(player, write({ "terraform-null-label/main.tf": 'output "name" { value = "here" }' }), 820);
  await shows(player.row("output.name").first().locator(".text"), 'output.name = "here"');
});

playTest("a zip opens without its top folder, and one that inflates is refused", pet, async (player) => {
  await pick(player, write({ "big.zip": zipSync({ "main.tf": new Uint8Array(40e6) }, { level: 1 }) }));
  await shows(player.find(".notice"), /nothing has changed.*main.tf, of 40 MB/);
  const liar = Buffer.from(zipSync({ "main.tf": new Uint8Array(40e6) }, { level: 1 }));
  liar.writeUInt32LE(1000, liar.lastIndexOf("PK\x01\x02") + 24);
  await pick(player, write({ "liar.zip": liar }));
  await shows(player.find(".notice"), /nothing has changed.*main.tf inflates past/);
  assert.equal(await player.text(), pet);
  const files = { "top\\a.tf": Buffer.from("locals {\n  a = 1 + 1\n}\n"), "__MACOSX/top/._a.tf": Buffer.from("junk") };
  await pick(player, write({ "app.zip": zipSync(files) }));
  await shows(player.find(".files [role=tab]"), "a.tf");
  await shows(player.note("a ="), "2");
});

playTest("files as people have them open as the clean ones", pet, async (player) => {
  const clean = 'locals {\n  a = "日本"\n}\n';
  const crlf = clean.replaceAll("\n", "\r\n");
  const variants = {
    "bom.tf": `\ufeff${clean}`,
    "crlf.tf": crlf,
    "powershell.tfvars": Buffer.from(`\ufeff${crlf}`, "utf16le"),
    "unended.tf": clean.trimEnd(),
    "fenced.tf": `~~~hcl\n${clean}~~~\n`,
    "m/indented.tf": clean.replace(/^(?=.)/gm, "\t"),
  };
  const clutter = { ".git/a.tf": "x", ".terraform/providers/a": "\0", "terraform-provider-null_v3": "\0" };
  const inTop = Object.entries({ ...variants, ...clutter }).map(
    ([name, data]) => [`top/${name}`, Buffer.from(data)] as const,
  );
  const zip = zipSync(Object.fromEntries(inTop.map(([name, data]) => [name.replaceAll("/", "\\"), data])));
  for (const path of [write(Object.fromEntries(inTop)), write({ "top.zip": zip })]) {
    await player.load("1 + 1");
    await drop(player, path);
    await eventually(async () => {
      const expected = Object.fromEntries(Object.keys(variants).map((name) => [name, clean]));
      assert.deepEqual((await player.scenario()).cycles[0]?.files, expected);
    });
  }
});

playTest("a state that cannot be read is named, and changes nothing", pet, async (player) => {
  const before = await player.scenario();
  const states = {
    '{"version": 3}': /version 3/,
    '{"encrypted_data": "x"}': /encrypted/,
    '{"version": 4, "res': /state.*JSON/,
  };
  for (const [state, cause] of Object.entries(states)) {
    await pick(player, write({ "old.tfstate": state }));
    await shows(player.find(".notice"), cause);
    assert.deepEqual(await player.scenario(), before);
  }
});
