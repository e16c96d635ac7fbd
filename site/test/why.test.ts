import assert from "node:assert/strict";
import { eventually, lines, playTest, shows } from "./harness.ts";

const choice = lines("locals {", "  public = length([]) > 0", '  port = local.public ? "https" : 8443', "}");

playTest(
  "hovering a conditional shows the result taken and its conversion, and dims the other",
  choice,
  async (player) => {
    await player.find(".editor .number").getByText("8443").hover();
    await shows(player.find(".help"), /The condition is false, so the result is 8443.*8443 became "8443"/);
    await shows(player.find(".not-taken"), '"https"');
    await player.page.mouse.move(5, 5);
    await shows(player.find(".not-taken"), []);
  },
);

const loop = lines(
  "locals {",
  '  a = { for s in ["ab", "c", "ad"] : substr(s, 0, 1) => upper(s)... if s != "c" }',
  "}",
);

playTest("a for-expression opens as a table, and each iteration can be chosen", loop, async (player) => {
  await player.find(".editor .keyword").getByText("for").hover();
  await player.button("Open as a table").click();
  await shows(player.find(".iterations th"), ["s", "if", "→ key", "→ value", "outcome"]);
  await shows(player.find(".iterations tbody tr"), [
    '"ab"true"a""AB"grouped',
    '"c"falsefiltered',
    '"ad"true"a""AD"grouped',
  ]);
  await player.moveAfter("upp");
  await shows(player.find(".inspect pre"), '"AB"');
  await player.element.getByRole("slider").press("End");
  await shows(player.find(".inspect pre"), '"AD"');
});

const nullAcrossModules = lines(
  "-- main.tf --",
  'variable "zones" {',
  "  type    = list(string)",
  "  default = null",
  "}",
  'module "net" {',
  '  source = "./net"',
  "  names  = var.zones",
  "}",
  "-- net/main.tf --",
  'variable "names" {}',
  'output "upper" {',
  "  value = [for n in var.names : upper(n)] # keep this",
  "}",
);

playTest("a chain leads across modules to where the null comes from", nullAcrossModules, async (player) => {
  const links = player.find(".problems .chain .link");
  await shows(links, /^net\/main.tf:3\n[\s\S]*\nmain.tf:3$/);
  await links.first().click();
  await shows(player.find(".files [aria-selected=true]"), "net/main.tf");
  await links.last().click();
  await shows(player.find(".files [aria-selected=true]"), "main.tf");
  await shows(player.find(".cm-activeLineGutter"), "3");
});

playTest("a fix shows its diff, is made in one click, and is undone in one", nullAcrossModules, async (player) => {
  const before = await player.scenario();
  await player.find(".fix summary").first().click();
  await shows(player.find(".fix").first().locator(".added"), /^\+ /);
  await player
    .button(/^Fix: /)
    .first()
    .click();
  await shows(player.find(".problems"), []);
  assert.match((await player.scenario()).cycles[0]?.files["net/main.tf"] ?? "", /# keep this/);
  await player.button("Undo: the fix").click();
  await shows(player.find(".problems strong"), "Error: Iteration over null value");
  assert.deepEqual(await player.scenario(), before);
});

playTest("the editor's own undo takes a fix back", "locals {\n  name = 1\n  b = local.nane\n}\n", async (player) => {
  await player
    .button(/^Fix: /)
    .first()
    .click();
  await shows(player.note("b = local.name"), "1");
  await player.source.press("ControlOrMeta+z");
  await eventually(async () => assert.match(await player.text(), /local.nane/));
});

playTest("the plan, the lifeline and the console say why", "", async (player) => {
  await player.element.getByRole("textbox", { name: "Console" }).fill("why(random_pet.cluster.id)");
  await player.page.keyboard.press("Enter");
  await shows(player.find(".reply .chain"), /random_pet.cluster/);
  await player.element.getByLabel("Examples").selectOption("Removing a name from a count list");
  await player.tab("Plan").click();
  await player.button("why?").first().click();
  await shows(player.find(".why"), /terraform_data.user\[0\].*triggers_replace/);
  await player.tab("Lifeline").click();
  await player.find(".life-cell.destroy").click();
  await shows(player.find(".why"), /terraform_data.user\[3\].*count/);
});

playTest("after an apply the page says whether it settles, and what keeps it from that", "", async (player) => {
  await player.button("Apply").click();
  await shows(player.find(".settling summary"), "Cycle 1 settles");
  await player.element.getByLabel("Examples").selectOption("The plan that never settles");
  await shows(player.find(".settling summary"), "Cycle 2 changes on every plan");
  await shows(player.find(".settling .row:has(.error)"), /^matters .*protocol: the cloud stores "HTTP" as "tcp"$/);
});

playTest("a surprise gets a hint", 'locals {\n  a = length(split(",", ""))\n}\n', async (player) => {
  await shows(player.find(".hints"), /^Hint: Splitting an empty string/);
  await shows(player.find(".problems"), []);
});

const diff = lines(
  "  # aws_iam_policy.a will be updated in-place",
  '  ~ resource "aws_iam_policy" "a" {',
  "      ~ policy = jsonencode(",
  "          ~ {",
  '              ~ Effect = "Allow" -> "Deny"',
  "              - Extra  = [] -> null",
  "            }",
  "        )",
  "    }",
);

playTest("a pasted plan has its noise set apart", "", async (player) => {
  await player.paste(diff);
  await shows(
    player.find(".pasted .row"),
    /aws_iam_policy.a.policy.*\nmatters .*Effect: "Allow" → "Deny"\nnoise: empty .*Extra/,
  );
  await player.paste("1 + 1");
  await shows(player.find(".panel .text"), "1 + 1 = 2");
});

const realError = lines(
  "╷",
  "│ Error: Iteration over null value",
  "│ ",
  '│   on main.tf line 3, in output "a":',
  "│ ",
  "│ A null value cannot be used as the collection in a 'for' expression.",
  "╵",
);

playTest("a pasted error opens its explanation, with a live example", "", async (player) => {
  await player.paste(realError);
  await player.button("Open a live example").first().click();
  await shows(player.find(".problems strong"), "Error: Iteration over null value");
  await player.button("Undo: open the example").click();
  assert.equal(await player.text(), realError);
});

const coin = lines(
  "-- cycle apply --",
  "-- main.tf --",
  'resource "random_shuffle" "coin" {',
  '  input = ["heads", "tails"]',
  "}",
  'output "top" {',
  "  value = random_shuffle.coin.result[0]",
  "}",
);

playTest("Luck shows what depends on the seed, and each outcome can be had again", coin, async (player) => {
  for (const side of ['"heads"', '"tails"']) {
    await player.tab("Luck").click();
    const finding = player.find(".luck section").filter({ hasText: "output.top" });
    await finding.locator(".luck-outcome").filter({ hasText: side }).getByRole("button").first().click();
    await shows(player.note("value ="), side);
  }
});
