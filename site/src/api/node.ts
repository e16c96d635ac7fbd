// The package in Node. browser.ts has its declarations.

import { Client } from "../evaluator/client.ts";
import type * as declared from "./browser.ts";
import { nodeHost } from "./node-host.ts";
import { runOn } from "./run.ts";

const client = new Client(nodeHost);

export const run: typeof declared.run = (scenario) => runOn(client, scenario);
