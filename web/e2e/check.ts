// Defines `check`, which runs one test in a fresh browser. The test fails on any console error, and
// a failed test saves a screenshot.

import assert from "node:assert/strict";
import { test } from "node:test";
import { screenshot, withBrowser, type Visit, type VisitOptions } from "./browser.ts";

export function check(
  name: string,
  options: VisitOptions,
  body: (visit: Visit) => Promise<void>,
): void {
  void test(name, (context) =>
    withBrowser(options, async (visit) => {
      try {
        await body(visit);
        assert.deepEqual(visit.errors, [], "The console has errors");
      } catch (error) {
        for (const line of visit.errors) context.diagnostic(`console: ${line}`);
        const file = `failed-${name.replace(/\W+/g, "-")}`;
        context.diagnostic(`screenshot: ${await screenshot(visit.page, file).catch(String)}`);
        throw error;
      }
    }),
  );
}
