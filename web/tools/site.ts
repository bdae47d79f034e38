// Builds the static site from wasm-bindgen's output: site.ts BINDINGS_FOLDER SITE_FOLDER [--quick]

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";
import { compressedCopies, type Contents } from "./compress.ts";
import { renderPage } from "./html.ts";
import { ICONS, renderManifest } from "./manifest.ts";
import { readPageText } from "./page-text.ts";
import { inProject } from "./paths.ts";

const CHINESE_FONTS = ["regular-ui.otf", "bold-ui.otf"];

function fingerprint(...parts: Contents[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex").slice(0, 16);
}

function bundle(entry: string, constants: object, alias: Record<string, string> = {}): string {
  const { outputFiles } = buildSync({
    absWorkingDir: inProject("web"),
    entryPoints: [entry],
    define: Object.fromEntries(
      Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
    ),
    alias,
    bundle: true,
    format: "esm",
    target: "es2022",
    charset: "utf8",
    // Minifying also removes esbuild's comments, which contain paths from the building machine.
    minify: true,
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

function buildSite(bindings: string): Record<string, Contents> {
  const text = readPageText();
  const wasm = readFileSync(join(bindings, "minofall_bg.wasm"));
  const wasmFile = `minofall-${fingerprint(wasm)}.wasm`;
  const searchWasm = readFileSync(join(bindings, "search_bg.wasm"));
  const searchWasmFile = `search-${fingerprint(searchWasm)}.wasm`;
  const searchScript = bundle(
    "search/worker.ts",
    { SEARCH_WASM_FILE: searchWasmFile },
    { "search-wasm": resolve(bindings, "search.js") },
  );
  const searchScriptFile = `search-${fingerprint(searchScript)}.js`;
  const script = bundle(
    "page/main.ts",
    {
      WASM_FILE: wasmFile,
      WASM_BYTES: wasm.length,
      SEARCH_SCRIPT_FILE: searchScriptFile,
      PAGE_TEXT: text,
    },
    { "minofall-wasm": resolve(bindings, "minofall.js") },
  );

  // The service worker downloads these files after the title screen has appeared, so that the whole
  // game works offline.
  const smallFiles: Record<string, Contents> = {
    "manifest.webmanifest": renderManifest(text.en),
    [searchWasmFile]: searchWasm,
    [searchScriptFile]: searchScript,
    "puzzles.txt": readFileSync(inProject("assets/learn/puzzles.txt")),
  };
  for (const name of CHINESE_FONTS)
    smallFiles[name] = readFileSync(inProject("assets/fonts", name));
  for (const { src } of ICONS) smallFiles[src] = readFileSync(inProject("assets/images", src));

  const version = fingerprint(renderPage(text, script, ""), ...Object.values(smallFiles));
  return {
    ...smallFiles,
    [wasmFile]: wasm,
    "index.html": renderPage(text, script, version),
    "service-worker.js": bundle("worker/service-worker.ts", {
      VERSION: version,
      WASM_FILE: wasmFile,
      SMALL_FILES: Object.keys(smallFiles),
    }),
  };
}

const [bindings, folder, flag] = process.argv.slice(2);
if (!bindings || !folder) throw new Error("Usage: site.ts BINDINGS_FOLDER SITE_FOLDER [--quick]");

const files = buildSite(bindings);
if (flag !== "--quick") Object.assign(files, await compressedCopies(files));
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
