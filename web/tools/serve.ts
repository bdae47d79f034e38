// Serves the built site until interrupted: serve.ts SITE_FOLDER PORT

import { describe } from "../page/errors.ts";
import { serve } from "./server.ts";

const [folder, port] = process.argv.slice(2);
if (!folder || !port) throw new Error("Usage: serve.ts SITE_FOLDER PORT");

try {
  const { url } = await serve(folder, { port: Number(port) });
  console.log(`Play at ${url} (Ctrl+C stops the server).`);
  console.log("After a rebuild, Shift+reload skips the browser's offline copy.");
} catch (error) {
  console.error(`Cannot serve on port ${port}: ${describe(error)}`);
  console.error("Try another: scripts/web serve PORT");
  process.exitCode = 1;
}
