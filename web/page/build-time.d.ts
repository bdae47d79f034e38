// Declares the constants and the module that tools/site.ts supplies when it bundles the page.

declare const WASM_FILE: string;
declare const WASM_BYTES: number;
declare const SEARCH_SCRIPT_FILE: string;
declare const PAGE_TEXT: import("./messages.ts").PageText;

/** The JavaScript module that wasm-bindgen generates for the game. */
declare module "minofall-wasm" {
  export default function init(options: { module_or_path: BufferSource }): Promise<unknown>;
  export function play_replay(text: string): string;
}
