import { GoProgram } from "../../src/evaluator/go.ts";
import { type Bytes, concat, Reader } from "../../src/evaluator/wasm-file.ts";
import { type Ask, asker } from "../evaluator.ts";
import { type Program, raise } from "./program.ts";

/** Returns a 1 for each function that the program enters, from its start to the end of some questions. */
export async function functionsUsed(program: Program, use: (ask: Ask) => void): Promise<Bytes> {
  const { functions, globals } = program;
  const flag = (index: number) => `entered ${index}`;
  const bodies = functions.map(({ body }, index) => {
    const reader = new Reader(body);
    // A body starts with its locals, each kind as a count and a type.
    reader.numbers(2 * reader.number());
    const code = reader.remainder();
    return concat([body.subarray(0, -code.length), raise(globals + index), code]);
  });
  const module = await WebAssembly.compile(program.write(bodies, [...functions.keys()].map(flag)));
  const running = await GoProgram.start(module, predictable());
  use(asker(running));
  return Uint8Array.from(functions, (_, index) => (running.exports[flag(index)] as WebAssembly.Global).value);
}

/** Chance and the clock decide the order of Go's maps, and so which paths of a sort are taken. Two builds must agree. */
function predictable(): Go {
  const go = new Go();
  let microseconds = 0n;
  Object.assign(go.importObject.gojs as object, {
    // Given only zeros, Go makes its seed from the clock.
    "runtime.getRandomData": () => {},
    "runtime.nanotime1": (sp: number) => go.mem.setBigInt64(sp + 8, ++microseconds * 1000n, true),
  });
  return go;
}
