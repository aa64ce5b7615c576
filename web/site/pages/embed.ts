import { ICON } from "./layout.ts";

export function embedPage(): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Optlab</title>
${ICON}
<style>body { margin: 0; font-family: system-ui, sans-serif; } main { display: flow-root; } h1 { position: absolute; clip-path: inset(50%); }</style>
<script src="../optlab.js" defer></script>
<script src="embed.js" defer></script>
</head>
<body><main><h1>Optlab</h1></main></body>
</html>
`;
}
