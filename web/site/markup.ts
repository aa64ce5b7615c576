export { escape } from "../experiments/snippets.ts";

/** A fault in a lesson or page, which fails the build. */
export class SiteError extends Error {}

export const each = <T>(items: Iterable<T>, render: (item: T) => string) => [...items].map(render).join("");

/** Like String.replace, for a replacement that takes time. */
export async function replaceEach(
  text: string,
  pattern: RegExp,
  replace: (...groups: string[]) => Promise<string>,
): Promise<string> {
  const replacements: string[] = [];
  for (const [, ...groups] of text.matchAll(pattern)) replacements.push(await replace(...groups));
  return text.replace(pattern, () => replacements.shift() ?? "");
}

/** `name="value" name=value name` */
export function readAttributes(text: string): Record<string, string> {
  const matches = text.matchAll(/([^\s=]+)(?:=(?:"([^"]*)"|(\S+)))?/g);
  return Object.fromEntries([...matches].map(([, name = "", quoted, bare]) => [name, quoted ?? bare ?? ""]));
}
