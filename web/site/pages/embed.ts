import { experiments } from "../../experiments/catalogue.ts";
import type { Manifest } from "../../runtime/chunks.ts";
import { ICON } from "./layout.ts";

/** Asks for the widget's chunks at once, a round trip before the loader would. The page works without it. */
function preloader(manifest: Manifest): string {
  const files = experiments.map(({ name, module }) => [
    name,
    [...new Set([`module/${module}`, `widget/${name}`].flatMap((entry) => manifest[entry] ?? []))],
  ]);
  return `for (const file of new Map(${JSON.stringify(files)}).get(new URLSearchParams(location.search).get("widget")) ?? [])
document.head.append(Object.assign(document.createElement("link"), { rel: "preload", as: "script", href: "../chunks/" + file }));`;
}

export function embedPage(manifest: Manifest): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Optlab</title>
${ICON}
<style>body { margin: 0; font-family: sans-serif; } main { display: flow-root; } </style>
<script src="../optlab.js" defer></script>
<script src="embed.js" defer></script>
<script>${preloader(manifest)}</script>
</head>
<body><main></main></body>
</html>
`;
}
