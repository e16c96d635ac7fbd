// As much of WebAssembly's binary format as it takes to cut the evaluator in two, and to join it again.

export type Bytes = Uint8Array<ArrayBuffer>;

export const SECTION = { custom: 0, import: 2, function: 3, global: 6, export: 7, element: 9, code: 10, data: 11 };

/** The magic number and the version. */
const HEADER = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

export interface Section {
  id: number;
  content: Bytes;
}

export class Reader {
  #at = 0;

  constructor(private readonly bytes: Bytes) {}

  get done(): boolean {
    return this.#at >= this.bytes.length;
  }

  number(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.#at++];
      if (byte === undefined) throw new Error("the file ends too soon");
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  numbers(count: number): number[] {
    return Array.from({ length: count }, () => this.number());
  }

  /** Reads a length, and that many bytes. */
  sized(): Bytes {
    const length = this.number();
    this.#at += length;
    return this.bytes.subarray(this.#at - length, this.#at);
  }

  list<T>(item: (reader: Reader) => T): T[] {
    return Array.from({ length: this.number() }, () => item(this));
  }

  remainder(): Bytes {
    return this.bytes.subarray(this.#at);
  }
}

export const unsigned = (value: number): number[] =>
  value < 128 ? [value] : [(value & 127) | 128, ...unsigned(value >>> 7)];

const lengthOf = (pieces: ArrayLike<number>[]) => pieces.reduce((sum, piece) => sum + piece.length, 0);

export function concat(pieces: ArrayLike<number>[]): Bytes {
  const bytes = new Uint8Array(lengthOf(pieces));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

export function readSections(file: Bytes): Section[] {
  const reader = new Reader(file.subarray(HEADER.length));
  const sections: Section[] = [];
  while (!reader.done) sections.push({ id: reader.number(), content: reader.sized() });
  return sections;
}

/** Each section is its id and the pieces of its content. */
export const writeSections = (sections: [number, ArrayLike<number>[]][]): Bytes =>
  concat([HEADER, ...sections.flatMap(([id, pieces]) => [[id, ...unsigned(lengthOf(pieces))], ...pieces])]);

/** The content of a code section, which is also the format of the evaluator's second part. */
export const readBodies = (code: Bytes): Bytes[] => new Reader(code).list((reader) => reader.sized());

const listed = (bodies: ArrayLike<number>[]) => [
  unsigned(bodies.length),
  ...bodies.flatMap((body) => [unsigned(body.length), body]),
];

export const writeBodies = (bodies: ArrayLike<number>[]): Bytes => concat(listed(bodies));

/** Puts the bodies of `rest` in the place of the stubs of `first`. Where `first` has the real one, `rest` has an empty one. */
export function join(first: Bytes, rest: Bytes): Bytes {
  const late = readBodies(rest);
  const mend = (code: Bytes) => listed(readBodies(code).map((body, i) => (late[i]?.length ? late[i] : body)));
  return writeSections(
    readSections(first).map(({ id, content }) => [id, id === SECTION.code ? mend(content) : [content]]),
  );
}
