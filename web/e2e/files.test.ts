import assert from "node:assert/strict";
import { openGame } from "./browser.ts";
import { check } from "./check.ts";

// An iPhone greys out a file whose ending is in `accept` but unknown to the system, such as .ttr.
check("the file picker offers files of any ending", {}, async ({ page, server }) => {
  await openGame(page, server.url);
  assert.equal(await page.locator("#picker").getAttribute("accept"), null);
});
