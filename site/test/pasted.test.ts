import assert from "node:assert/strict";
import { lines, playTest, shows } from "./harness.ts";

playTest("pasted code gives what the clean file does", "1 + 1", async (player) => {
  await player.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const variants: ((text: string) => string)[] = [
    (text) => `\ufeff${text}`,
    (text) => text.replaceAll("\n", "\r\n"),
    (text) => text.trimEnd(),
    (text) => `\`\`\`hcl\n${text}\`\`\``,
    (text) => text.replace(/^(?=.)/gm, "    "),
  ];
  for (const [index, variant] of variants.entries()) {
    const clean = lines("jsonencode(a)", "a = <<E", `${index}`, "E");
    await player.page.evaluate((text) => navigator.clipboard.writeText(text), variant(clean));
    await player.source.press("ControlOrMeta+a");
    await player.source.press("ControlOrMeta+v");
    await shows(player.note("jsonencode"), JSON.stringify(JSON.stringify(`${index}\n`)));
    assert.equal(await player.text(), clean);
  }
});

playTest("curly quotes and non-breaking spaces are named, and one fix replaces them", "1 + 1", async (player) => {
  await player.paste(lines("locals {", "\u00a0\u00a0a = upper(“b”)", "}"));
  await shows(player.find(".problem"), /non-breaking space \(U\+00A0\)/);
  await player.element.getByRole("button", { name: /Replace the non-breaking spaces and curly quotes/ }).click();
  await shows(player.note("a ="), '"B"');
});

const wide = lines("# 👩‍👩‍👧 e\u0301", "locals {", '  a = ["🙂🙂", "日本語", "𠮷", local.missing, "👍🏽"]', "}");

playTest("an underline after emoji and CJK text is on its own characters", wide, async (player) => {
  await shows(player.find(".cm-lintRange-error"), /^local\n?\.\n?missing$/);
});
