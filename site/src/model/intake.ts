// Files from the user's disk. They are read here and in the worker, and go nowhere else.

import type { Store } from "./store.ts";

/** A file that has been listed, and not yet read. */
export interface Listed {
  name: string;
  size: number;
  read(): Promise<Uint8Array>;
}

/** Above the evaluator's own limit, which gives the message. This one keeps a huge file out of memory. */
const MOST_BYTES = 32 << 20;
/** The evaluator would leave these out, and they can take minutes to list. */
const NOT_WORTH_LISTING = [".git", "node_modules"];

export function listFile(file: File, name = file.webkitRelativePath || file.name): Listed {
  return { name, size: file.size, read: async () => new Uint8Array(await file.arrayBuffer()) };
}

/** Lists what was dropped. It must be called during the drop event. */
export async function listDropped({ items, files }: DataTransfer): Promise<Listed[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.length) return [...files].map((file) => listFile(file));
  return (await Promise.all(entries.map(listEntry))).flat();
}

async function listEntry(entry: FileSystemEntry): Promise<Listed[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [listFile(file, entry.fullPath.slice(1))];
  }
  if (NOT_WORTH_LISTING.includes(entry.name)) return [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const listed: Listed[][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return listed.flat();
    listed.push(...(await Promise.all(batch.map(listEntry))));
  }
}

async function listZip(zip: Listed): Promise<Listed[]> {
  const [unzip, data] = await Promise.all([import("./unzip.ts"), zip.read()]);
  return unzip.listZip(data);
}

async function read({ session }: Store, given: Listed[], partial: boolean) {
  const [only] = given;
  const listed = given.length === 1 && only && /\.zip$/i.test(only.name) ? await listZip(only) : given;
  const wanted = new Set(await session.ask("sift", { files: listed.map(({ name, size }) => ({ name, size })) }));
  const chosen = listed.filter(({ name }) => wanted.has(name));
  if (chosen.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) {
    const largest = chosen.reduce((a, b) => (b.size > a.size ? b : a));
    throw new Error(
      `there is too much to read; the largest file is ${largest.name}, of ${(largest.size / 1e6).toFixed(0)} MB`,
    );
  }
  const contents = await Promise.all(chosen.map((file) => file.read()));
  const files = chosen.map(({ name }, index) => ({ name, size: contents[index]?.length ?? 0 }));
  const attachment = new Uint8Array(await new Blob(contents as BlobPart[]).arrayBuffer());
  const drop = await session.ask("drop", { files, partial }, attachment);
  const { state } = drop.scenario;
  // A state that cannot be read must change nothing, and only a run reads all of it.
  if (state) await session.askWithAssets("run", { text: JSON.stringify({ state, cycles: [{ files: {} }] }) });
  return drop;
}

/** Opens files as a new scenario, or adds them to the selected cycle. Either can be undone. */
export function takeIn(store: Store, listing: Promise<Listed[]>, add: boolean): Promise<void> {
  return store.attempt(async () => {
    const { scenario, partial } = await listing
      .then((listed) => read(store, listed, add))
      .catch((cause: Error) => {
        throw new Error(`These files could not be opened, and nothing has changed: ${cause.message}`, { cause });
      });
    if (partial) store.draft.merge(scenario);
    else store.show(scenario, "open files");
  });
}
