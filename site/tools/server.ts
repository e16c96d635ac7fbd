import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, normalize } from "node:path";

const types: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
};

/** What lets a page of another origin embed the playground. */
export const CORS = { "Access-Control-Allow-Origin": "*" };

export interface Served {
  server: Server;
  url: string;
}

/** Serves a folder on loopback, as the plainest static host would: it compresses nothing. Port 0 is any free one. */
export function serve(folder: string, port: number, prefix = "/", headers = {}): Promise<Served> {
  const server = createServer(async (request, response) => {
    try {
      const path = decodeURIComponent(new URL(request.url ?? "", "http://host").pathname);
      if (!path.startsWith(prefix)) throw new Error("outside the prefix");
      // Normalising from the root leaves no ".." to climb out with.
      const file = join(folder, normalize(`/${path.slice(prefix.length)}`), path.endsWith("/") ? "index.html" : "");
      const body = await readFile(file);
      const type = types[extname(file)] ?? "application/octet-stream";
      response.writeHead(200, { "Content-Type": type, ...headers }).end(body);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  return new Promise((resolve, reject) => {
    server.once("error", reject).listen(port, "127.0.0.1", () => {
      resolve({ server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}` });
    });
  });
}
