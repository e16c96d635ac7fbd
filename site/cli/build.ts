import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { nodeHost } from "../src/api/node-host.ts";
import { Client } from "../src/evaluator/client.ts";
import { type Command, counted, UsageError } from "./command.ts";
import { describe, openWorkshop } from "./lessons/open.ts";
import { Folder } from "./lessons/source.ts";
import { isWorkshop } from "./lessons/workshop.ts";
import { writeFolder } from "./output.ts";
import { COPY, PLAYGROUND, pagesOf, playgroundFiles } from "./site.ts";

export const build: Command = {
  usage: `build [--out PATH] [FOLDER]
      Builds a folder of lessons into a site for any static host, by default in FOLDER/_site.`,

  async run(args) {
    const { values, positionals } = parseArgs({ args, options: { out: { type: "string" } }, allowPositionals: true });
    const [path = ".", extra] = positionals;
    if (extra) throw new UsageError("build takes one folder");
    const folder = new Folder(path);
    if (!isWorkshop(folder))
      throw new Error(`${path} has no lessons: one is a folder with a lesson.md and a start.txtar`);

    const client = new Client(nodeHost);
    const reading = await openWorkshop(folder, client);
    if (reading.mistakes.length) {
      for (const mistake of reading.mistakes) console.log(describe(folder, mistake));
      console.log(`Nothing was built, because of ${counted(reading.mistakes.length, "mistake")}.`);
      return 1;
    }
    const out = values.out ?? join(path, "_site");
    // A site inside the playground, as our own course is, needs no copy of it.
    if (dirname(resolve(out)) === PLAYGROUND) writeFolder(out, await pagesOf(reading, client, "../"));
    else writeFolder(out, new Map([...playgroundFiles(), ...(await pagesOf(reading, client, COPY))]));
    console.log(`Built ${counted(reading.lessons.size, "lesson")} into ${out}`);
    return 0;
  },
};
