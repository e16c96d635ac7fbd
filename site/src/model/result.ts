import type { Reply } from "../evaluator/protocol.ts";
import type { CycleResult, Result } from "../scenario.ts";

/** Builds public Results from the worker's reports. A cycle's JSON is parsed only if someone reads it. */
export class Results {
  #cycles: Uint8Array[] = [];

  next({ value, attachment }: Reply<"report">): Result {
    let end = 0;
    const cycles = value.sizes.map((size, index) => {
      end += size;
      return size ? attachment.subarray(end - size, end) : (this.#cycles[index] as Uint8Array);
    });
    this.#cycles = cycles;
    let parsed: CycleResult[] | undefined;
    return {
      version: value.version,
      get cycles() {
        parsed ??= cycles.map((json) => JSON.parse(new TextDecoder().decode(json)));
        return parsed;
      },
    };
  }
}
