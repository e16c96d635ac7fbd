import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { eventually } from "../test/harness.ts";
import { serving } from "../tools/host.ts";
import { hclplaySite, withWorkshop, withZip } from "../tools/small-workshop.ts";
import { needs } from "./tools.ts";
import { Firefox } from "./webdriver.ts";

const LESSON = "lessons/second/index.html";
const SOLUTION = `variable "backups" {}\nresource "terraform_data" "vault" { count = var.backups ? 1 : 0 }`;

const holds = (firefox: Firefox, condition: string) =>
  eventually(async () => assert.ok(await firefox.evaluate(`Boolean(${condition})`), condition));

async function doLesson(firefox: Firefox, root: string): Promise<void> {
  await firefox.goTo(root + LESSON);
  await holds(firefox, 'root?.querySelector(".cm-content")');
  await firefox.evaluate('document.querySelector("#answer").open = true');
  await firefox.click(".editor .cm-content");
  await firefox.retype(SOLUTION.replaceAll("\n", "\uE006"));
  await holds(firefox, 'document.querySelector(".lesson.done")');
  await firefox.goTo(`${root}index.html`);
  await holds(firefox, 'document.querySelector("#tally").textContent.startsWith("1 of 2")');
}

test("in Firefox, a lesson is done with no network", needs("firefox", "geckodriver"), () =>
  withWorkshop(async (folder) => {
    await hclplaySite(folder, "build");
    await Firefox.use(async (firefox) => {
      const gone = await serving(join(folder, "_site"), async (root) => {
        await firefox.goTo(root + LESSON);
        await holds(firefox, 'document.documentElement.dataset.offline === "ready"');
        return root;
      });
      await doLesson(firefox, gone);
    });
  }),
);

test(
  "in Firefox, a lesson is done from the zip, and its progress reaches another page",
  needs("firefox", "geckodriver"),
  () => withZip((root) => Firefox.use((firefox) => doLesson(firefox, root))),
);
