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
  await shows(links, /^net\/main.tf:3\n[\s\S]*main.tf:7\n[\s\S]*main.tf:3$/);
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

playTest("the editor's own undo takes a fix back", "locals {\n  a = 1\n  b = uper(local.a)\n}\n", async (player) => {
  await player
    .button(/^Fix: /)
    .first()
    .click();
  await shows(player.note("b = upper"), '"1"');
  await player.source.press("ControlOrMeta+z");
  await eventually(async () => assert.match(await player.text(), /uper\(/));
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
  await shows(player.find(".settling .row:has(.error)"), /^matters .*protocol: "tcp" → "HTTP"$/);
});

playTest("a surprise gets a hint", 'locals {\n  a = length(split(",", ""))\n}\n', async (player) => {
  await shows(player.find(".hints"), /^Hint: .*split/);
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
