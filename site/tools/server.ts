import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, posix } from "node:path";

const types: Record<string, string> = {
  ".css": "text/css",
  ".gif": "image/gif",
  ".html": "text/html; charset=utf-8",
  ".jpeg": "image/jpeg",
  ".jpg": "image/jpeg",
  ".js": "text/javascript",
  ".json": "application/json",
  ".mjs": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".webp": "image/webp",
};

/** What lets a page of another origin embed the playground. */
export const CORS = { "Access-Control-Allow-Origin": "*" };

export interface Served {
  server: Server;
  url: string;
}

/** Returns a file by its path, which has no leading slash and no "..". It may throw if there is none. */
export type Read = (path: string, request: IncomingMessage) => Body | undefined | Promise<Body>;
type Body = string | Uint8Array;

/** Reads from a folder. Its hidden files are such as .git and .env. */
export function filesIn(folder: string, { hidden = true } = {}): Read {
  return (path) => (hidden || !`/${path}`.includes("/.") ? readFile(join(folder, path)) : undefined);
}

export interface Listening {
  /** 0 is any free one. */
  port: number;
  /** On every network of the machine, and not only on loopback. */
  everywhere?: boolean;
  prefix?: string;
  headers?: object;
}

/** Serves as the plainest static host would: it compresses nothing, and a browser asks again about each file that it has. */
export function listen(read: Read, { port, everywhere, prefix = "/", headers }: Listening): Promise<Served> {
  const server = createServer(async (request, response) => {
    try {
      const path = decodeURIComponent(new URL(request.url ?? "", "http://host").pathname).replaceAll("\\", "/");
      if (!path.startsWith(prefix)) throw new Error("outside the prefix");
      // Normalising from the root leaves no ".." to climb out with.
      const file = posix.join("/", path.slice(prefix.length), path.endsWith("/") ? "index.html" : "").slice(1);
      const body = await read(file, request);
      if (body === undefined) throw new Error("no such file");
      const type = types[extname(file)] ?? "application/octet-stream";
      const tag = `"${createHash("sha1").update(body).digest("hex")}"`;
      const known = request.headers["if-none-match"] === tag;
      response.writeHead(known ? 304 : 200, { "Content-Type": type, ETag: tag, ...headers }).end(known ? "" : body);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  return new Promise((resolve, reject) => {
    server.once("error", reject).listen(port, everywhere ? "0.0.0.0" : "127.0.0.1", () => {
      resolve({ server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}` });
    });
  });
}

/** Serves a folder on loopback. */
export const serve = (folder: string, port: number, prefix = "/", headers = {}): Promise<Served> =>
  listen(filesIn(folder), { port, prefix, headers });
