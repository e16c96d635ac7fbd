// A workshop as `hclplay-site new` makes it, for the tests of a site with no network.

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { writeFolder } from "../cli/output.ts";
import { inFolder } from "./host.ts";
import { runIn } from "./package.ts";

export const hclplaySite = (folder: string, ...args: string[]) => runIn(folder, "node", resolve("lib/cli.js"), ...args);

/** It has the lesson that every new workshop has, and then "second". */
export function withWorkshop<T>(use: (folder: string) => Promise<T>): Promise<T> {
  return inFolder({}, async (parent) => {
    const folder = join(parent, "my course #1");
    await hclplaySite(parent, "new", folder);
    await hclplaySite(folder, "new", "second");
    return use(folder);
  });
}

/** `root` is the file: address of the unpacked zip's folder. */
export function withZip(use: (root: string) => Promise<void>): Promise<void> {
  return withWorkshop(async (folder) => {
    await hclplaySite(folder, "build", "--offline");
    const unpacked = join(folder, "_unpacked");
    writeFolder(unpacked, new Map(Object.entries(unzipSync(readFileSync(join(folder, "_site.zip"))))));
    await use(pathToFileURL(join(unpacked, "my course #1/")).href);
  });
}
