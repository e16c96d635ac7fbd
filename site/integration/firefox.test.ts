import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../test/harness.ts";
import { crossOrigin, inFolder, serving } from "../tools/host.ts";
import { needs } from "./tools.ts";
import { Firefox } from "./webdriver.ts";

test("the main flows in Firefox", needs("firefox", "geckodriver"), (t) =>
  Firefox.use((firefox) =>
    crossOrigin('<pre class="hclplay">upper("é")</pre>', async (host, playground) => {
      const gives = (expression: string, expected: RegExp) =>
        eventually(async () => assert.match(await firefox.evaluate<string>(expression), expected));
      const shows = (selector: string, expected: RegExp) =>
        gives(`[...root.querySelectorAll("${selector}")].map((node) => node.textContent).join()`, expected);
      t.diagnostic(await firefox.evaluate("navigator.userAgent"));
      let link = "";

      await t.test("typing, Apply and the plan", async () => {
        await firefox.goTo(playground);
        await shows(".note", /create/);
        await firefox.click(".editor .cm-content");
        await firefox.retype('output "a" { value = upper("é") }');
        await shows(".note", /"É"/);
        await firefox.click("button", "Apply");
        await firefox.click("[role=tab]", "Plan");
        await shows(".panel", /No changes/);
      });
      await t.test("a draft survives a reload", async () => {
        await firefox.reload();
        await shows(".panel", /No changes/);
      });
      await t.test("a link's round trip", async () => {
        await firefox.click(".cycles [role=tab]");
        await firefox.click("button", "Share");
        await gives('root.querySelector(".shared").value', /#s=/);
        link = await firefox.evaluate('root.querySelector(".shared").value');
        await firefox.click("button", "Copy");
        await shows("dialog [role=status]", /Copied/);
        await firefox.evaluate("localStorage.clear()");
        await firefox.goTo("about:blank");
        await firefox.goTo(link);
        await shows(".panel", /\+ a = "É"/);
      });
      await t.test("a link that is cut short", async () => {
        await firefox.goTo(link.slice(0, -30));
        await shows(".notice", /cut short/);
      });
      await t.test("an embed from another origin, under the policy, in the host's dark mode", async () => {
        await firefox.goTo(host);
        await shows(".note", /"É"/);
        await firefox.click(".editor .cm-content");
        await firefox.retype("6 * 7");
        await shows(".note", /42/);
        await gives('root.querySelector(".frame").style.colorScheme', /light/);
        await firefox.evaluate('document.body.style.color = "#eee"');
        await gives('root.querySelector(".frame").style.colorScheme', /dark/);
      });
      await t.test("the iframe", () => {
        const html = `<script>onmessage = ({ data }) => document.title = data.type</script>
          <iframe width="700" height="400" src="${link.replace("#", "embed.html#")}"></iframe>`;
        const visit = async (url: string) => {
          await firefox.goTo(url);
          await gives("document.title", /hclplay:height/);
          await firefox.enterFrame();
          await shows(".note", /"É"/);
        };
        return inFolder({ "index.html": html }, (folder) => serving(folder, visit));
      });
    }),
  ),
);
