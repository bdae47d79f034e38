// Finds files in the checkout, whatever the working folder.

import { resolve } from "node:path";

export function inProject(...parts: string[]): string {
  return resolve(import.meta.dirname, "../..", ...parts);
}
