import { serve } from "./server.ts";

const [port] = process.argv.slice(2);

try {
  // With no port given, any will do if the usual one is taken.
  const { url } = await (port ? serve("dist", Number(port)) : serve("dist", 8080).catch(() => serve("dist", 0)));
  console.log(`The playground is at ${url} (Ctrl+C stops it)`);
} catch (error) {
  console.error(`Cannot serve on port ${port}: ${(error as Error).message}`);
  process.exitCode = 1;
}
