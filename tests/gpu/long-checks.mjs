// Whole training runs, which a software adapter would take hours over. Each gives what it measured.
import assert from "node:assert/strict";

export const LONG_CHECKS = {
  async "cnn reads 98% of the test digits after 5 epochs"({ finish }) {
    const { backend, accuracy } = await finish("cnn", {});
    assert.equal(backend, "webgpu");
    assert.ok(accuracy >= 0.98, String(accuracy));
    return { accuracy };
  },

  async "digit-generator, from random weights, comes within 2.4 of real digits"({ finish }) {
    const { backend, medianDistance: distance } = await finish("digit-generator", {});
    assert.equal(backend, "webgpu");
    assert.ok(distance < 2.4, String(distance));
    return { distance };
  },
};
