// Builds paths from the project's root, so that the tools work from any working folder.

import { resolve } from "node:path";

export function inProject(...parts: string[]): string {
  return resolve(import.meta.dirname, "../..", ...parts);
}
