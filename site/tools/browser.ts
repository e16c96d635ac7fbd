// Chromium and dist/, for the browser tests and the benchmark.

import type { Socket } from "node:net";
import { type Browser, chromium } from "playwright-core";
import { serve } from "./server.ts";

/** A name for this machine that, as on a classroom's network, is not a secure context. */
export const CLASSROOM = "classroom.test";

export interface Site {
  browser: Browser;
  url: string;
  /** What the server has sent so far, headers included. */
  bytesSent(): number;
  close(): Promise<void>;
}

/** Serves dist/ under a sub-path, as a host of many projects would, and starts the browser that build.sh found. */
export async function openSite(): Promise<Site> {
  const { server, url } = await serve("dist", 0, "/some/project/");
  const sockets: Socket[] = [];
  server.on("connection", (socket) => sockets.push(socket));
  const browser = await chromium.launch({
    executablePath: process.env.HCLPLAY_CHROMIUM,
    args: ["--disable-gpu", `--host-resolver-rules=MAP ${CLASSROOM} 127.0.0.1`],
  });
  return {
    browser,
    url,
    bytesSent: () => sockets.reduce((sum, socket) => sum + socket.bytesWritten, 0),
    async close() {
      await browser.close();
      server.close();
    },
  };
}
