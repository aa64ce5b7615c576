import { layout } from "./layout.ts";

export function searchPage(): string {
  const body = `<header class="title"><h1>Search</h1></header>
<form class="search" role="search"><input type="search" name="q" aria-label="Search the course" placeholder="saddle, learning rate, likelihood…" autofocus></form>
<noscript><p>Search needs JavaScript.</p></noscript>
<p class="fine" role="status"></p>
<dl class="reference-list"></dl>
<script src="passages.js" defer></script>
<script src="search.js" defer></script>`;
  return layout({
    title: "Search · Optlab",
    description: "Search the lessons and widgets.",
    root: "../",
    body,
  });
}
