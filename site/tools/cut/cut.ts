// Cuts the evaluator into a first part that runs by itself, and the rest. docs/loading.md says why, and how.

import { type Bytes, writeBodies } from "../../src/evaluator/wasm-file.ts";
import { type Func, OP, type Program, raise } from "./program.ts";

export interface Parts {
  first: Bytes;
  rest: Bytes;
}

/** Two of Go's registers: the stack pointer, and the flag that ends its loop. */
const SP = 0;
const PAUSE = 7;

/** The runtime calls some of its own functions from places to which it cannot return after a pause. */
const RUNTIME = /^(runtime|internal_|syscall|[^.]*$)/;

/** The evaluator as it is once both parts are there. */
export const whole = (program: Program): Bytes => withBodies(program, ({ body }) => body);

export function cut(program: Program, isEarly: (func: Func, index: number) => boolean): Parts {
  const stays = program.functions.map((func, i) => isEarly(func, i) || !func.resumable || RUNTIME.test(func.name));
  return {
    first: withBodies(program, ({ body }, i) => (stays[i] ? body : stub(program, i))),
    rest: writeBodies(program.functions.map(({ body }, i) => (stays[i] ? [] : body))),
  };
}

const withBodies = (program: Program, body: (func: Func, index: number) => ArrayLike<number>) =>
  program.write(program.functions.map(body), ["stalled"]);

/**
 * Leaves as a goroutine does when it waits: it puts the address at which to go on below the stack pointer, and
 * returns 1, which unwinds the wasm stack. That address is its own start, where the real body will be by then.
 */
function stub({ firstSlot, globals }: Program, index: number): number[] {
  const noLocals = 0;
  const belowStack = [OP.globalGet, SP, OP.i32Const, 8, OP.i32Sub];
  const storeOwnStart = [OP.i64Const, ...signed((firstSlot + index) * 0x10000), OP.i64Store, 3, 0];
  return [noLocals, ...belowStack, ...storeOwnStart, ...raise(PAUSE), ...raise(globals), OP.i32Const, 1, OP.end];
}

/** For a value that is not negative. */
const signed = (value: number): number[] =>
  value < 64 ? [value] : [(value % 128) + 128, ...signed(Math.floor(value / 128))];
