// Formats the page's Fluent messages at build time, so that the page needs no Fluent library.

import { readFileSync } from "node:fs";
import { FluentBundle, FluentResource } from "@fluent/bundle";
import {
  LANGUAGES,
  MESSAGE_IDS,
  type Language,
  type Messages,
  type PageText,
} from "../page/messages.ts";
import { inProject } from "./paths.ts";

function readMessages(language: Language): Messages {
  const path = inProject("assets/text", language, "page.ftl");
  const bundle = new FluentBundle(language, { useIsolating: false });
  const [error] = bundle.addResource(new FluentResource(readFileSync(path, "utf8")));
  if (error) throw new Error(`${path}: ${error.message}`);

  const entries = MESSAGE_IDS.map((id) => {
    const pattern = bundle.getMessage(`page-${id}`)?.value;
    if (!pattern) throw new Error(`${path} has no message page-${id}`);
    return [id, bundle.formatPattern(pattern)];
  });
  return Object.fromEntries(entries) as Messages;
}

export function readPageText(): PageText {
  return Object.fromEntries(
    LANGUAGES.map((language) => [language, readMessages(language)]),
  ) as PageText;
}
