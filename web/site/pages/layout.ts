import { escape } from "../markup.ts";

interface Page {
  title: string;
  description: string;
  /** From the page to the site's root, such as "../../". */
  root: string;
  body: string;
}

const MARK = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32" fill="none" stroke-width="2.4" aria-hidden="true">
<ellipse cx="16" cy="16" rx="14.5" ry="11" stroke="#4f86a8"/><ellipse cx="16" cy="16" rx="7" ry="5" stroke="#4f86a8"/>
<path d="M4 7l6 15 3-9 3 3" stroke="#d9531e" stroke-linejoin="round" stroke-linecap="round"/></svg>`;

export const ICON = `<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(MARK)}">`;

export function layout({ title, description, root, body }: Page): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(title)}</title>
<meta name="description" content="${escape(description)}">
${ICON}
<link rel="stylesheet" href="${root}assets/site.css">
<script src="${root}assets/site.js"></script>
<script src="${root}optlab.js" defer></script>
</head>
<body>
<header class="masthead">
<a class="skip" href="#content">Skip to the content</a>
<a class="brand" href="${root}index.html">${MARK}Optlab</a>
<nav aria-label="Site">
<a href="${root}index.html#course">Course</a>
<a href="${root}widgets/index.html">Widgets</a>
<a href="${root}teaching/index.html">Teach</a>
<a href="${root}search/index.html">Search</a>
<button type="button" class="theme-switch" aria-label="Switch between light and dark" title="Switch between light and dark">
<svg viewBox="0 0 20 20" aria-hidden="true"><circle cx="10" cy="10" r="8" fill="none" stroke="currentColor" stroke-width="1.5"/><path d="M10 2a8 8 0 0 1 0 16z" fill="currentColor"/></svg>
</button>
</nav>
</header>
<main id="content">
${body}
</main>
<footer><p>Every figure is computed on your own device. Nothing that you type leaves it.</p></footer>
</body>
</html>
`;
}
