/** At most `most` items, evenly spread. */
export function thinned<T>(list: T[], most: number): T[] {
  const stride = Math.ceil(list.length / most);
  return stride > 1 ? list.filter((_, i) => i % stride === 0) : list;
}

export const column = (rows: number[][], index: number) => rows.map((row) => row[index] ?? NaN);
