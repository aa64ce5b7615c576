// Its published types are for an older markdown-it.
declare module "markdown-it-container" {
  export default function container(
    markdown: import("markdown-it").MarkdownIt,
    name: string,
    options: object,
  ): void;
}
