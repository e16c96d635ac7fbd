import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { CORS, serve as serveFolder } from "../tools/server.ts";
import { type Command, UsageError } from "./command.ts";

const USUAL_PORT = 8080;
const PLAYGROUND = fileURLToPath(new URL("../dist", import.meta.url));

export const serve: Command = {
  usage: `serve [--port PORT] [FOLDER]
      Serves the playground, or a folder, on this machine. Port 0 is any free one.`,

  async run(args) {
    const { values, positionals } = parseArgs({ args, options: { port: { type: "string" } }, allowPositionals: true });
    const [folder = PLAYGROUND, extra] = positionals;
    const { port } = values;
    if (extra) throw new UsageError("serve takes one folder");
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${folder} is not a folder`);
    if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 65536)) {
      throw new UsageError(`"${port}" is not a port`);
    }
    // Any page may read the playground's files, but not the user's own.
    const listen = (at: number) => serveFolder(folder, at, "/", folder === PLAYGROUND ? CORS : {});
    const { url } = await listen(Number(port ?? USUAL_PORT)).catch((error: Error) => {
      if (port === undefined) return listen(0);
      throw new Error(`cannot serve on port ${port}: ${error.message}`);
    });
    console.log(`The playground is at ${url} (Ctrl+C stops it)`);
    return 0;
  },
};
