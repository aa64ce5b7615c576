/** Seeded numbers for test inputs (mulberry32). */
export function dice(seed) {
  const uniform = () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let t = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
  const whole = (from, to) => from + Math.floor(uniform() * (to - from + 1));
  const list = (length, make) => Array.from({ length }, (_, i) => make(i));
  return { uniform, whole, list, pick: (items) => items[whole(0, items.length - 1)] };
}
