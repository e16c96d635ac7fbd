import type { Page } from "playwright-core";
import type { Player } from "../tools/player.ts";

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN;
}

/**
 * Types letters at the cursor, and times each from its key event to the end of the first frame that is
 * drawn after its result event. No text comes twice, so no answer is a cached one.
 */
export async function keystrokes(player: Player, count: number): Promise<number[]> {
  const times: number[] = [];
  for (let i = 0; i < count; i++) {
    const pending = await player.page.evaluateHandle(() => {
      let pressed = 0;
      addEventListener("keydown", (event) => (pressed = event.timeStamp), { once: true, capture: true });
      const drawn = new Promise<number>((resolve) => {
        const { port1, port2 } = new MessageChannel();
        // A message posted from an animation frame arrives once that frame has been painted.
        port1.onmessage = () => resolve(performance.now() - pressed);
        addEventListener("result", () => requestAnimationFrame(() => port2.postMessage(0)), { once: true });
      });
      return { drawn };
    });
    await player.page.keyboard.press(String.fromCharCode(97 + (i % 26)));
    times.push(await pending.evaluate(({ drawn }) => drawn));
  }
  return times;
}

/** The size of the worker's wasm memory in MB. It never shrinks, so this is its peak. */
export async function workerMemory(page: Page): Promise<number> {
  const [worker] = page.workers();
  if (!worker) throw new Error("The page has no worker.");
  return (await worker.evaluate<number>("wasmMemory()")) / 1e6;
}
