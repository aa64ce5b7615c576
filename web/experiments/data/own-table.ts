/** One of the course's own tables: a line of names, and then only numbers. The last column is the response. */
export function readOwnTable(text: string) {
  const [head = [], ...cells] = text
    .trim()
    .split("\n")
    .map((line) => line.trim().split(","));
  const rows = cells.map((row) => row.map(Number));
  return {
    names: head.slice(0, -1),
    x: rows.map((row) => row.slice(0, -1)),
    y: rows.map((row) => row.at(-1) ?? NaN),
  };
}
