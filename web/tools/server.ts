// Serves a folder of static files on the loopback address, for development and for the tests.

import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

const CONTENT_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".otf": "font/otf",
  ".txt": "text/plain; charset=utf-8",
  ".png": "image/png",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

export interface Server {
  url: string;
  /** The path of every request so far. */
  requests: string[];
  close: () => void;
}

async function send(folder: string, name: string, response: ServerResponse): Promise<void> {
  // Only a name from the folder's own listing is served, so no request can reach outside the
  // folder.
  if (!(await readdir(folder)).includes(name)) throw new Error(`No file ${name}`);
  const contents = await readFile(join(folder, name));
  response.writeHead(200, {
    "Content-Type": CONTENT_TYPES[extname(name)] ?? "application/octet-stream",
    "Cache-Control": "no-store",
  });
  response.end(contents);
}

/** Serves the files of `folder` under the URL path `base`. Port 0 picks any free port. */
export async function serve(folder: string, { port = 0, base = "/" } = {}): Promise<Server> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    const [path = ""] = (request.url ?? "").split("?");
    requests.push(path);
    const notFound = () => response.writeHead(404).end("Not found");
    if (path.startsWith(base))
      send(folder, path.slice(base.length) || "index.html", response).catch(notFound);
    else notFound();
  });
  await once(server.listen(port, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
