import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { Player } from "../tools/player.ts";
import { eventually, pageTest, playTest, shows } from "./harness.ts";
import { isAccessible } from "./hosting.ts";

/** Waits until the drafts in storage hold these texts, one each. */
function stores(page: Page, texts: string[]): Promise<void> {
  return eventually(async () => {
    // On a busy machine there may also be the note of an unfinished evaluation.
    const drafts = (await page.evaluate(() => Object.entries(localStorage))).filter(([key]) => key.includes(":draft:"));
    const stored = drafts.map(([, json]) => JSON.parse(json).scenario);
    assert.deepEqual(stored.map(({ cycles }) => Object.values(cycles.at(-1).files)[0]).sort(), texts);
  });
}

const has = (player: Player, text: string) => eventually(async () => assert.equal(await player.text(), text));

async function newTab(player: Player): Promise<Player> {
  const tab = new Player(await player.page.context().newPage());
  await tab.page.goto(player.page.url());
  return tab;
}

playTest("an edit to a link survives a reload and a crash", "1 + 1", async (player) => {
  await player.paste("2 + 2");
  await player.page.reload();
  await has(player, "2 + 2");

  await player.paste("3 + 3");
  await stores(player.page, ["3 + 3"]);
  const devTools = await player.page.context().newCDPSession(player.page);
  void devTools.send("Page.crash").catch(() => {});
  await player.page.waitForEvent("crash");
  await has(await newTab(player), "3 + 3");
});

playTest("two tabs that edit one draft each keep their own", "1 + 1", async (first) => {
  await first.paste("2 + 2");
  await stores(first.page, ["2 + 2"]);
  const second = await newTab(first);
  await has(second, "2 + 2");
  await second.paste("3 + 3");
  await stores(first.page, ["2 + 2", "3 + 3"]);
  await first.paste("4 + 4");
  await stores(first.page, ["3 + 3", "4 + 4"]);
  await Promise.all([first.page.reload(), second.page.reload()]);
  await has(first, "4 + 4");
  await has(second, "3 + 3");
});

playTest("a link or an example overwrites no draft, and each draft is a click away", "", async (player) => {
  const { page } = player;
  await stores(page, []);
  await player.paste("1 + 1");
  await page.evaluate('location.hash = "code=2"');
  await has(player, "2\n");
  await player.paste("2 + 2");
  await player.element.getByRole("combobox", { name: "Examples" }).selectOption("Start here");
  await player.paste("3 + 3");
  await stores(page, ["1 + 1", "2 + 2", "3 + 3"]);

  await player.button("Drafts").click();
  await shows(player.find(".drafts code"), ["3 + 3", "2 + 2", "1 + 1"]);
  await isAccessible(page);
  await player.button("Delete this draft").nth(1).click();
  await player.button("Delete for good").click();
  await player.button(/^1 \+ 1/).click();
  await shows(player.note("1 + 1"), "2");
  await stores(page, ["1 + 1", "3 + 3"]);
});

pageTest("a draft of the first format opens, and a damaged one is passed over", async (page, url) => {
  await page.addInitScript(
    (draft) => {
      localStorage.setItem("hclplay:draft:1", draft);
      localStorage.setItem("hclplay:draft:2", '{"version":1,"saved":9e12,"scenario":{"cycles":[{}]}}');
    },
    readFileSync("site/test/fixtures/draft-v1.json", "utf8"),
  );
  await page.goto(url);
  const player = new Player(page);
  await player.ready();
  await shows(player.find(".panel"), /\+ a = "café"/);
  assert.equal((await player.scenario()).engine, "opentofu");
});

pageTest("with storage blocked, the page works and says that it can't save", async (page, url) => {
  await page.addInitScript(`Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("denied", "SecurityError"); },
  })`);
  await page.goto(url);
  const player = new Player(page);
  await player.ready();
  await player.paste("1 + 1");
  await shows(player.note("1 + 1"), "2");
  await shows(player.find(".notice"), /can't save.*blocks/);
});

playTest("with storage full, the page says so until there is room", "", async (player) => {
  await player.page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(`${key}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await player.paste("1 + 1");
  await shows(player.find(".notice"), /can't save.*full/);
  await player.page.evaluate("localStorage.clear()");
  await player.paste("2 + 2");
  await stores(player.page, ["2 + 2"]);
  await shows(player.find(".notice"), []);
});
