/** The data sets and weights that have been sent to this thread, by name. */
export const shelf = new Map<string, Uint8Array<ArrayBuffer>>();

export function fromShelf(name: string): Uint8Array<ArrayBuffer> {
  const bytes = shelf.get(name);
  if (!bytes) throw new Error(`The data “${name}” have not been loaded.`);
  return bytes;
}
