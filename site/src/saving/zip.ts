import { zipSync } from "fflate";

/** Packs files that are given in base64 under one folder. */
export function zip(folder: string, files: Record<string, string>): Uint8Array<ArrayBuffer> {
  const bytes = (base64: string) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const entries = Object.entries(files).map(([name, content]) => [`${folder}/${name}`, bytes(content ?? "")]);
  return zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>;
}
