// A message clones an array number by number, and boxes each at the far end, which keeps the garbage collector
// busy. So a long list of numbers, or of equal rows of them, travels as one typed array and is rebuilt there.

interface Packed {
  packedNumbers: Float64Array;
  /** Of a row; 0 for a plain list. */
  width: number;
}

const SHORTEST_PACKED = 48;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;

function packedList(list: unknown[]): Packed | undefined {
  const width = Array.isArray(list[0]) ? list[0].length : 0;
  const count = list.length * (width || 1);
  if (count < SHORTEST_PACKED) return undefined;
  const packedNumbers = new Float64Array(count);
  let filled = 0;
  for (const row of width > 0 ? list : [list]) {
    if (!Array.isArray(row) || row.length !== (width || count)) return undefined;
    for (const item of row) {
      if (typeof item !== "number") return undefined;
      packedNumbers[filled++] = item;
    }
  }
  return { packedNumbers, width };
}

export function toWire(value: unknown): unknown {
  if (Array.isArray(value)) return packedList(value) ?? value.map(toWire);
  return isRecord(value)
    ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, toWire(item)]))
    : value;
}

function listFrom(numbers: Float64Array, first: number, count: number): number[] {
  const list: number[] = [];
  for (let k = first; k < first + count; k++) list.push(numbers[k] as number);
  return list;
}

export function fromWire(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(fromWire);
  if (!isRecord(value)) return value;
  if (value.packedNumbers instanceof Float64Array) {
    const { packedNumbers: numbers, width } = value as unknown as Packed;
    if (width === 0) return listFrom(numbers, 0, numbers.length);
    return Array.from({ length: numbers.length / width }, (_, row) => listFrom(numbers, row * width, width));
  }
  for (const key in value) value[key] = fromWire(value[key]);
  return value;
}
