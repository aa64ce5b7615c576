import assert from "node:assert/strict";
import { test } from "node:test";
import { cornersOf } from "../../web/ui/corners.ts";
import { dice } from "./dice.mjs";

const thinned = (points) =>
  cornersOf(
    points.length,
    (i) => points[i][0],
    (i) => points[i][1],
  );

function distanceToSegment([x, y], [ax, ay], [bx, by]) {
  const share = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / Math.hypot(bx - ax, by - ay) ** 2;
  const t = Math.min(Math.max(share, 0), 1);
  return Math.hypot(x - ax - t * (bx - ax), y - ay - t * (by - ay));
}

test("a thinned line passes within a third of a pixel of every point", () => {
  const { uniform, list, pick } = dice(7);
  for (let trial = 0; trial < 200; trial++) {
    const bend = pick([0, 0.01, 0.1, 1, 6]);
    let [x, y, heading] = [0, 0, 6 * uniform()];
    const points = list(100, () => {
      heading += bend * (uniform() - 0.3);
      const step = 1.6 + 5 * uniform();
      return [(x += step * Math.cos(heading)), (y += step * Math.sin(heading))];
    });
    const corners = thinned(points);
    assert.deepEqual([corners[0], corners.at(-1)], [points[0], points.at(-1)]);
    if (bend === 0) assert.equal(corners.length, 2);
    for (const point of points) {
      const gaps = corners.slice(1).map((corner, k) => distanceToSegment(point, corners[k], corner));
      assert.ok(Math.min(...gaps) <= 0.3, `trial ${trial}`);
    }
  }
});

test("thinning keeps a swing along one line, a gap, and the only point in sight", () => {
  for (const xs of [
    [0, 50, -40, 30, -20],
    [0, 10, NaN, 20, 30],
    [-1e6, 10, 1e6],
  ]) {
    const points = xs.map((x) => [x, 5]);
    assert.deepEqual(thinned(points), points);
  }
});
