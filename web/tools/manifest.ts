// Generates the web app manifest, which lets a browser install the site as an app.

import type { Messages } from "../page/messages.ts";

const BACKGROUND = "#0d1017";

export const ICONS = [
  { src: "icon-192.png", sizes: "192x192", type: "image/png" },
  { src: "icon.png", sizes: "512x512", type: "image/png" },
];

export function renderManifest(text: Messages): string {
  const manifest = {
    name: text.title,
    description: text.description,
    start_url: "./",
    scope: "./",
    display: "standalone",
    background_color: BACKGROUND,
    theme_color: BACKGROUND,
    categories: ["games"],
    icons: ICONS,
  };
  return JSON.stringify(manifest, null, 2);
}
