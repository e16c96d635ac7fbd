import { readFileSync } from "node:fs";

/** One of the scripts that tools/offline.ts has left in lib/. */
export const bundled = (name: "register" | "service-worker" | "disk"): Uint8Array =>
  readFileSync(new URL(`offline/${name}.js`, import.meta.url));

export const textOf = (content: string | Uint8Array): string => Buffer.from(content).toString();
