import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import type { Player } from "../tools/player.ts";
import { eventually, lines, playTest, shows } from "./harness.ts";

const openExample = (player: Player, title: string) => player.element.getByLabel("Examples").selectOption(title);

async function rowAction(player: Player, address: string, name: string): Promise<void> {
  await player.row(address).hover();
  await player.row(address).getByRole("button", { name, exact: true }).click();
}

playTest("null from the cloud fails two modules down, until it is guarded", "", async (player) => {
  await openExample(player, "Null from the cloud");
  await shows(player.find(".problems strong"), "Error: Iteration over null value");
  await player
    .button(/^modules\/network\/main.tf:\d+$/)
    .first()
    .click();
  await shows(player.find(".cm-lintRange-error"), /secondary_ip_range/);
  const text = (await player.text()).replace(/toset\((.*)\)/, "coalesce($1, [])");
  await player.paste(text);
  await shows(player.row("output.ranges").first().locator(".text"), "output.ranges = {}");
  await shows(player.find(".problems"), []);
});

playTest("a task definition is replaced on every plan, until its protocol is what ECS stores", "", async (player) => {
  await openExample(player, "The plan that never settles");
  await shows(player.find(".outcome"), ["+1", "-/+1", "-/+1"]);
  await shows(player.row("aws_ecs_task_definition.web").locator(".level"), "schema");
  await player.paste((await player.text()).replace('"HTTP"', '"tcp"'));
  await shows(player.find(".outcome").last(), "no changes");
});

playTest("an inventory lists a data source only when it is asked to", "", async (player) => {
  await openExample(player, "Data sources are not machines");
  await player.tab("State").click();
  await shows(player.find(".row .name"), ["local_file.bar"]);
  await player.button("Inventory").click();
  await player.element.getByLabel("Name hosts by").fill("filename");
  const managed = ["  |--@local_file:", "  |  |--./bar"];
  await shows(player.find(".row"), ["@all:", "  |--@ungrouped:", ...managed]);
  await player.element.getByLabel("Mode").selectOption("any");
  await shows(player.find(".row"), [
    "@all:",
    "  |--@ungrouped:",
    "  |--@data_local_file:",
    "  |  |--./foo",
    ...managed,
  ]);
  const [download] = await Promise.all([player.page.waitForEvent("download"), player.button("Download").click()]);
  assert.match(await readFile(await download.path(), "utf8"), /"\.\/foo":[\s\S]*"\.\/bar":/);
});

const vpc = lines(
  "-- cycle apply --",
  "-- main.tf --",
  'resource "aws_vpc" "main" {',
  '  cidr_block = "10.0.0.0/16"',
  "}",
  'output "owner" {',
  "  value = aws_vpc.main.owner_id",
  "}",
  "-- cycle plan --",
);

playTest(
  "a click on a simulated value or object writes cloud.hcl, and the plan sees the drift",
  vpc,
  async (player) => {
    await player.row("aws_vpc.main.owner_id").getByRole("button", { name: "simulated" }).click();
    await player.page.keyboard.type('"42"\n');
    await eventually(async () =>
      assert.match(await player.text(), /^drift {\n {2}target = aws_vpc.main\n[\s\S]*owner_id = "42"/),
    );
    await shows(player.row("aws_vpc.main.owner_id").locator(".text"), 'owner_id = "42"');
    await rowAction(player, "aws_vpc.main.owner_id", "null");
    await shows(player.row("aws_vpc.main.owner_id").locator(".text"), "owner_id = null");
    await rowAction(player, "aws_vpc.main", "delete");
    await player.tab("Plan").click();
    await shows(player.find(".panel"), /aws_vpc.main has been deleted[\s\S]*aws_vpc.main will be created/);
    for (let i = 0; i < 3; i++) await player.button("Undo: edit the cloud").click();
    await shows(player.find(".outcome"), ["+1", "no changes"]);
  },
);
