import assert from "node:assert/strict";
import { test } from "node:test";
import { fromWire, toWire } from "../../web/runtime/wire.ts";
import { dice } from "./dice.mjs";

test("whatever a worker sends arrives as it was", () => {
  const { pick } = dice(3);
  const number = () => pick([0, -0, 1, -2.5, 1e300, NaN, Infinity]);
  const listOf = (item) => Array.from({ length: pick([0, 1, 2, 47, 48, 60]) }, item);
  const leaves = [
    number,
    () => pick(["a", undefined, null, true]),
    () => Float32Array.from(listOf(number)),
    () => listOf(number),
    () => listOf(() => [number(), number()]),
    () => listOf(() => listOf(number)),
    () => listOf(() => []),
    () => [...listOf(number), "last"],
    () => [...listOf(() => [number()]), number()],
  ];
  for (let trial = 0; trial < 200; trial++) {
    const value = { own: pick(leaves)(), runs: [{ inner: pick(leaves)() }, pick(leaves)()] };
    assert.deepEqual(fromWire(structuredClone(toWire(value))), value);
  }
});
