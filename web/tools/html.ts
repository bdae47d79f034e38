// Fills in the template index.html. A `{{name}}` slot is replaced with escaped text, and a
// `<!--{{name}}-->` slot with markup.

import { readFileSync } from "node:fs";
import { LANGUAGES, type PageText } from "../page/messages.ts";
import { inProject } from "./paths.ts";

function escape(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * Returns the finished page. The script and the styles are inlined, so the page can show an error
 * message even if every other download fails.
 */
export function renderPage(text: PageText, script: string, version: string): string {
  const slots: Record<string, string> = {
    "{{version}}": escape(version),
    "{{title}}": escape(text.en.title),
    "{{description}}": escape(text.en.description),
    "<!--{{style}}-->": `<style>\n${readFileSync(inProject("web/page/style.css"), "utf8")}</style>`,
    "<!--{{script}}-->": `<script type="module">\n${script}</script>`,
    "<!--{{no-script}}-->": LANGUAGES.map(
      (language) => `<p lang="${language}">${escape(text[language]["no-script"])}</p>`,
    ).join(""),
  };
  const template = readFileSync(inProject("web/page/index.html"), "utf8");
  return template.replace(/(<!--)?\{\{[\w-]+\}\}(-->)?/g, (slot) => {
    const value = slots[slot];
    if (value === undefined) throw new Error(`Nothing fills ${slot} in index.html`);
    return value;
  });
}
