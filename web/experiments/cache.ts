/** Keeps what was last made from the data, which stay the same while a slider moves. */
export function cache<T>(free?: (old: T) => void) {
  let last: { key: string; value: T } | undefined;
  return (inputs: unknown, make: () => T): T => {
    const key = JSON.stringify(inputs);
    if (last?.key === key) return last.value;
    const value = make();
    if (last) free?.(last.value);
    last = { key, value };
    return value;
  };
}
