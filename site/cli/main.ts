#!/usr/bin/env node
// hclplay-site. A command is a file beside this one, and a row of the table below.

import { build } from "./build.ts";
import { check } from "./check.ts";
import { type Command, UsageError } from "./command.ts";
import { create } from "./new.ts";
import { serve } from "./serve.ts";

const commands: Record<string, Command> = { new: create, serve, check, build };

const usage = `Usage:\n${Object.values(commands)
  .map((command) => `  hclplay-site ${command.usage}\n`)
  .join("\n")}`;

async function main([name = "", ...args]: string[]): Promise<number> {
  if (name === "help" || [name, ...args].some((word) => word === "--help" || word === "-h")) {
    console.log(usage);
    return 0;
  }
  try {
    if (!Object.hasOwn(commands, name)) throw new UsageError(name ? `there is no command "${name}"` : "name a command");
    return await (commands[name] as Command).run(args);
  } catch (error) {
    const { message, code = "" } = error as NodeJS.ErrnoException;
    const misused = error instanceof UsageError || code.startsWith("ERR_PARSE_ARGS");
    console.error(`hclplay-site: ${message}${misused ? `\n\n${usage}` : ""}`);
    return 2;
  }
}

process.exitCode = await main(process.argv.slice(2));
