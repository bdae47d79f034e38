// Declares the module that tools/site.ts supplies when it bundles the search worker.

/** The JavaScript module that wasm-bindgen generates for search.rs. */
declare module "search-wasm" {
  export default function init(options: { module_or_path: string }): Promise<unknown>;
  export function work(name: string, job: string): void;
}
