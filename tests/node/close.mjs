import assert from "node:assert/strict";

/** Numbers, or lists of them, within an absolute tolerance. */
export function assertClose(got, expected, tolerance) {
  const [a, b] = [[got].flat(3), [expected].flat(3)];
  assert.equal(a.length, b.length);
  const worst = a.reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0);
  assert.ok(worst <= tolerance, `${a.slice(0, 8)} is ${worst} from ${b.slice(0, 8)}`);
}

export function radialMoments(points) {
  const radii = points.map(([x, y]) => Math.hypot(x, y));
  const mean = radii.reduce((sum, radius) => sum + radius, 0) / radii.length;
  return { mean, sd: Math.sqrt(radii.reduce((sum, radius) => sum + (radius - mean) ** 2, 0) / radii.length) };
}
