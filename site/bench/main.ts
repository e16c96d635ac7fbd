// Measures dist/ in Chromium. docs/performance.md gives the method.

import { cpus, loadavg } from "node:os";
import { openSite } from "../tools/browser.ts";
import { readExamples } from "../tools/examples.ts";
import { Player } from "../tools/player.ts";
import { keystrokes, percentile, workerMemory } from "./measure.ts";
import { realTools, timePlan } from "./real-tools.ts";

const KEYSTROKES = 30;
const RUNS = 5;

const thousand = (name: string) => `resource "terraform_data" "${name}" {
  count = 1000
  input = "server-\${count.index}"
}
`;

function print(label: string, figure: string, target?: { text: string; met: boolean }): void {
  const verdict = target ? `${target.met ? "meets" : "MISSES"} ${target.text}` : "";
  console.log(`  ${label.padEnd(48)}${figure.padEnd(30)}${verdict}`.trimEnd());
}

const atMost = (value: number, limit: number, unit: string) => ({ text: `${limit} ${unit}`, met: value <= limit });
const ms = (time: number) => `${time.toFixed(time < 100 ? 1 : 0)} ms`;
const spread = (times: number[]) => `p50 ${ms(percentile(times, 0.5))}, p95 ${ms(percentile(times, 0.95))}`;
const load = () => loadavg()[0]?.toFixed(1);

const site = await openSite();

/** Opens the site with an empty cache, and counts what is sent until its first result. */
async function visit(): Promise<{ player: Player; megabytes: number; time: number }> {
  const page = await site.browser.newPage({ viewport: { width: 1400, height: 900 } });
  const [before, start] = [site.bytesSent(), performance.now()];
  await page.goto(site.url);
  const player = new Player(page);
  await player.ready();
  return { player, megabytes: (site.bytesSent() - before) / 1e6, time: performance.now() - start };
}

/** For the examples in which the first string is no value, or typing in it would only make an error. */
const editPoints: Record<string, string> = {
  Conditionals: ': "http',
  "Modules and secrets": ", users",
  "A null guard on older releases": '"keeps_backups',
  "Data sources are not machines": '"./bar',
};

/** The text before the first string that is assigned, or is first in a list or a call. */
const firstString = (text: string) => /^[\s\S]*?(?:= |\[|\()"/.exec(text)?.[0] ?? "";

async function examples(): Promise<void> {
  const { player, megabytes, time } = await visit();
  console.log("\nFirst visit");
  print("Transferred", `${megabytes.toFixed(2)} MB`, atMost(megabytes, 4, "MB"));
  print("Until the first result, on loopback", ms(time));

  console.log("\nKeystroke to drawn result");
  const all: number[] = [];
  for (const { title, scenario } of await readExamples()) {
    await player.load(scenario);
    await player.moveAfter(editPoints[title] ?? firstString(await player.text()));
    const times = await keystrokes(player, KEYSTROKES);
    print(title, spread(times));
    all.push(...times);
  }
  print("All the examples", spread(all), atMost(percentile(all, 0.95), 50, "ms"));
  const memory = await workerMemory(player.page);
  print("Worker memory", `${memory.toFixed(0)} MB`, atMost(memory, 128, "MB"));
  await player.page.close();
}

async function thousandInstances(): Promise<void> {
  console.log("\nPlanning 1,000 terraform_data instances");
  const { player } = await visit();
  const times: number[] = [];
  // Each run names the resource anew, so that no instance comes from the cache.
  for (let run = 0; run < RUNS; run++) times.push(await player.load(thousand(`run${run}`)));
  const ours = percentile(times, 0.5);
  print("hclplay in wasm", `${ms(ours)}, first ${ms(times[0] ?? 0)}`);
  await player.moveAfter('"server');
  print("Keystroke that changes every instance", spread(await keystrokes(player, 10)));
  const memory = await workerMemory(player.page);
  print("Worker memory", `${memory.toFixed(0)} MB`, atMost(memory, 256, "MB"));
  await player.page.close();

  const tools = realTools();
  if (!tools.length) console.log("  Neither terraform nor tofu is installed, so there is nothing to compare with.");
  for (const tool of tools) {
    const { version, median } = timePlan(tool, thousand("run"), RUNS);
    print(version, `${ms(median)}, ${(median / ours).toFixed(1)} times ours`, {
      text: "faster in wasm",
      met: ours < median,
    });
  }
}

try {
  console.log(`Chromium ${site.browser.version()} on ${cpus().length} × ${cpus()[0]?.model}; load ${load()}`);
  await examples();
  await thousandInstances();
  console.log(`\nLoad at the end: ${load()}`);
} finally {
  await site.close();
}
