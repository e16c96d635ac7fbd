// A wasm file from Go's linker, taken apart so that it can be written again with other bodies.

import {
  type Bytes,
  concat,
  Reader,
  readBodies,
  readSections,
  SECTION,
  type Section,
  unsigned,
  writeBodies,
  writeSections,
} from "../../src/evaluator/wasm-file.ts";

export interface Func {
  /** Go's name for it, with "_" for all punctuation but dots. */
  name: string;
  /** It has Go's calling convention, in which a call can be left and taken up again. */
  resumable: boolean;
  body: Bytes;
}

export const OP = {
  end: 0x0b,
  globalGet: 0x23,
  globalSet: 0x24,
  i64Store: 0x37,
  i32Const: 0x41,
  i64Const: 0x42,
  i32Sub: 0x6b,
};

const KIND = { function: 0, global: 3 };
const MUTABLE_I32 = [0x7f, 1, OP.i32Const, 0, OP.end];

const text = (bytes: Bytes) => new TextDecoder().decode(bytes);

export class Program {
  readonly functions: Func[];
  /** Go's own, which are the registers of its machine. */
  readonly globals: number;
  /** The place of the first function in the table, which is how a program counter names it. */
  readonly firstSlot: number;

  readonly #sections: Section[];
  readonly #imports: number;

  constructor(file: Bytes) {
    const all = readSections(file);
    this.#sections = all
      .filter(({ id }) => id !== SECTION.custom)
      .map(({ id, content }) => ({ id, content: id === SECTION.data ? inOneSegment(content) : content }));
    const names = functionNames(all);
    const types = this.#read(SECTION.function).list((reader) => reader.number());
    this.functions = readBodies(this.#read(SECTION.code).remainder()).map((body, i) => ({
      name: names[i] as string,
      resumable: types[i] === 0,
      body,
    }));
    this.globals = this.#read(SECTION.global).number();
    this.#imports = this.#read(SECTION.import).number();
    // The number of segments, the table, the instruction and its operand.
    this.firstSlot = this.#read(SECTION.element).numbers(4)[3] as number;
  }

  /**
   * Writes the program with some more globals, all zero. Every global is exported, Go's own as "register N",
   * and so is the loop in which Go runs, as "proceed".
   */
  write(bodies: ArrayLike<number>[], added: string[]): Bytes {
    const loop = this.functions.findIndex(({ name }) => name === "wasm_pc_f_loop");
    if (loop < 0) throw new Error("this release of Go has no wasm_pc_f_loop");
    const registers = Array.from({ length: this.globals }, (_, i) => `register ${i}`);
    const exports = [...registers, ...added].map((name, i) => exported(name, KIND.global, i));
    const changed = {
      [SECTION.global]: this.#extend(SECTION.global, Array(added.length).fill(MUTABLE_I32)),
      [SECTION.export]: this.#extend(SECTION.export, [
        ...exports,
        exported("proceed", KIND.function, this.#imports + loop),
      ]),
      [SECTION.code]: writeBodies(bodies),
    };
    return writeSections(this.#sections.map(({ id, content }) => [id, [changed[id] ?? content]]));
  }

  #read(wanted: number): Reader {
    return new Reader((this.#sections.find(({ id }) => id === wanted) as Section).content);
  }

  #extend(id: number, items: number[][]): Bytes {
    const reader = this.#read(id);
    return concat([unsigned(reader.number() + items.length), reader.remainder(), ...items]);
  }
}

const exported = (name: string, kind: number, index: number) => [
  ...unsigned(name.length),
  ...new TextEncoder().encode(name),
  kind,
  ...unsigned(index),
];

function functionNames(sections: Section[]): string[] {
  for (const { id, content } of sections) {
    const reader = new Reader(content);
    if (id !== SECTION.custom || text(reader.sized()) !== "name") continue;
    // Go writes one subsection, in which each name follows its function's number.
    reader.number();
    return new Reader(reader.sized()).list((entry) => {
      entry.number();
      return text(entry.sized());
    });
  }
  throw new Error("the wasm file has no names: link it without -s");
}

/** The linker leaves out every run of zeros, and the addresses of its 100,000 segments compress worse than those do. */
function inOneSegment(data: Bytes): Bytes {
  const segments = new Reader(data).list((reader) => {
    // The memory, the instruction, its operand and the end.
    const [, , address = 0] = reader.numbers(4);
    return { address, bytes: reader.sized() };
  });
  const memory = new Uint8Array(segments.reduce((end, { address, bytes }) => Math.max(end, address + bytes.length), 0));
  for (const { address, bytes } of segments) memory.set(bytes, address);
  return concat([[1, 0, OP.i32Const, 0, OP.end], unsigned(memory.length), memory]);
}

/** The instructions that set a global to 1. */
export const raise = (global: number) => [OP.i32Const, 1, OP.globalSet, ...unsigned(global)];
