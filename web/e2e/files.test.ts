// Tests the page's file picker.

import assert from "node:assert/strict";
import { openGame } from "./browser.ts";
import { check } from "./check.ts";

// If the picker had an `accept` attribute, an iPhone would disable files with extensions that it
// does not know, such as .ttr.
check("the file picker offers files of any ending", {}, async ({ page, server }) => {
  await openGame(page, server.url);
  assert.equal(await page.locator("#picker").getAttribute("accept"), null);
});
