// The Markdown of lessons; docs/writing-lessons.md describes it.
import { tex } from "@mdit/plugin-tex";
import hljs from "highlight.js";
import katex from "katex";
import Markdown, { type MarkdownIt, type Token } from "markdown-it";
import container from "markdown-it-container";
import { messageOf } from "../runtime/input-error.ts";
import { SiteError } from "./markup.ts";

export interface Rendered {
  html: string;
  sections: { id: string; title: string }[];
  /** What a cross-reference to each id reads as. */
  labels: Map<string, string>;
}

const MACROS = {
  "\\R": "\\mathbb{R}",
  "\\T": "^{\\mathsf{T}}",
  "\\E": "\\operatorname{E}",
  "\\norm": "\\lVert #1\\rVert",
  "\\argmin": "\\operatorname*{argmin}",
  "\\argmax": "\\operatorname*{argmax}",
  "\\diag": "\\operatorname{diag}",
};

const NUMBERED = ["definition", "theorem", "example", "exercise", "figure"];
const FOLDED = { proof: "Proof", hint: "Hint", solution: "Solution", listing: "In Python" };
const ASIDES = { aims: "In this lesson", try: "Things to try", care: "Take care" };

export function typeset(source: string, displayMode = false): string {
  try {
    // A displayed line may break after a wide space, as it does at relations, to fit a phone.
    const html = katex.renderToString(source.replace(/\\q?quad/g, "$&\\allowbreak "), {
      displayMode,
      macros: { ...MACROS },
      strict: "error",
    });
    return displayMode ? html.replace('class="katex-display', 'tabindex="0" $&') : html; // a wide one scrolls
  } catch (error) {
    throw new SiteError(messageOf(error));
  }
}

function highlight(code: string, language: string): string {
  if (!hljs.getLanguage(language)) throw new SiteError(`A listing is in the unknown language “${language}”.`);
  return `<pre tabindex="0"><code>${hljs.highlight(code, { language }).value}</code></pre>`;
}

/** Numbers things in the order that they appear, each kind apart, under the lesson's number. */
class Numbering {
  readonly labels = new Map<string, string>();
  private readonly counts = new Map<string, number>();

  constructor(private readonly lesson: number) {}

  next(kind: string, id: string): string {
    const count = (this.counts.get(kind) ?? 0) + 1;
    this.counts.set(kind, count);
    const number = `${this.lesson}.${count}`;
    const label =
      kind === "equation" ? `(${number})` : `${kind.charAt(0).toUpperCase()}${kind.slice(1)} ${number}`;
    if (!/^[a-z][a-z\d-]*$/.test(id) || this.labels.has(id))
      throw new SiteError(`${label} needs an id of its own, not “${id}”.`);
    this.labels.set(id, label);
    return label;
  }
}

function addBlock(
  markdown: MarkdownIt,
  name: string,
  open: (words: string[], following: Token[]) => string,
  close: string,
): void {
  markdown.use(container, name, {
    render(tokens: Token[], index: number) {
      const token = tokens[index] as Token;
      return token.nesting === 1
        ? open(token.info.trim().split(/\s+/).slice(1), tokens.slice(index + 1))
        : close;
    },
  });
}

function addBlocks(markdown: MarkdownIt, numbering: Numbering): void {
  const inline = (words: string[]) => markdown.renderInline(words.join(" "));
  for (const kind of NUMBERED.filter((name) => name !== "figure")) {
    const open = ([id = "", ...title]: string[]) =>
      `<div class="${kind}" id="${id}"><p class="heading"><b>${numbering.next(kind, id)}</b> ${inline(title)}</p>`;
    addBlock(markdown, kind, open, "</div>");
  }
  // A figure's first block is the picture, and the rest is its caption.
  const openFigure = ([id = ""]: string[], [picture, , caption]: Token[]) => {
    if (picture?.type !== "html_block" || caption?.type !== "inline")
      throw new SiteError(`Figure ${id} needs a widget, a blank line and a caption.`);
    picture.content += "<figcaption>";
    caption.children?.unshift(
      ...(markdown.parseInline(`<b>${numbering.next("figure", id)}.</b>&nbsp;`, {})[0]?.children ?? []),
    );
    return `<figure id="${id}">`;
  };
  addBlock(markdown, "figure", openFigure, "</figcaption></figure>");
  for (const [kind, title] of Object.entries(FOLDED)) {
    addBlock(
      markdown,
      kind,
      (words) => `<details class="${kind}"><summary>${inline(words) || title}</summary>`,
      "</details>",
    );
  }
  for (const [kind, title] of Object.entries(ASIDES)) {
    addBlock(
      markdown,
      kind,
      (words) => `<div class="${kind}"><p class="heading"><b>${inline(words) || title}</b></p>`,
      "</div>",
    );
  }
}

export function renderMarkdown(source: string, lesson: number): Rendered {
  const numbering = new Numbering(lesson);
  const sections: Rendered["sections"] = [];
  const markdown = new Markdown({ html: true, typographer: true, highlight }).disable("replacements");
  addBlocks(markdown, numbering);
  markdown.use(tex, {
    render(content: string, displayMode: boolean) {
      const [label, id] = /\\label\{(.*?)\}/.exec(content) ?? [];
      if (!label || !id) return typeset(content, displayMode);
      const number = numbering.next("equation", id);
      return `<div class="equation" id="${id}">${typeset(content.replace(label, ""), true)}<span class="number">${number}</span></div>`;
    },
  });
  // A line could break between a formula and its comma, so the comma moves inside.
  markdown.core.ruler.push("punctuation", ({ tokens }) => {
    for (const { children } of tokens) {
      children?.forEach((token, i) => {
        const following = children[i + 1];
        const [marks] =
          (token.type === "math_inline" &&
            following?.type === "text" &&
            /^[.,;:?)]+/.exec(following.content)) ||
          [];
        if (!marks || !following) return;
        token.content += `\\nobreak\\text{${marks}}`;
        following.content = following.content.slice(marks.length);
      });
    }
  });
  markdown.renderer.rules.table_open = () => '<div class="table" tabindex="0"><table>';
  markdown.renderer.rules.table_close = () => "</table></div>";
  markdown.renderer.rules.heading_open = (tokens, index) => {
    const [tag = "", content = ""] = [tokens[index]?.tag, tokens[index + 1]?.content];
    const id = `section ${content}`
      .toLowerCase()
      .replace(/[^a-z\d]+/g, "-")
      .replace(/-$/, "");
    if (tag === "h2") sections.push({ id, title: markdown.renderInline(content) });
    return `<${tag} id="${id}">`;
  };

  // On a line of its own, a whole element is an HTML block only if its closing tag is on the next.
  const html = markdown.render(source.replace(/^(<opt-.*>)(<\/opt-[\w-]+>)$/gm, "$1\n$2"));
  const stray = /^.*(:::|\$|@[[{a-z]).*$/m.exec(html.replace(/<pre[^]*?<\/pre>/g, ""));
  if (stray)
    throw new SiteError(`Stray “${stray[1] ?? ""}” in: ${stray[0].replace(/<[^>]*>/g, "").slice(0, 160)}`);
  return { html, sections, labels: numbering.labels };
}
