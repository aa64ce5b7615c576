// What must hold on any WebGPU adapter. `finish(name, params, steps)` gives a run's result, and
// `solve(backend, input)` that of a case like those in networks.json.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { compare } from "../conformance/compare.mjs";
import { assertClose } from "../node/close.mjs";
import { dice } from "../node/dice.mjs";
import { SAMPLING_CHECKS } from "../node/sampling-checks.mjs";

const flatMoments = ({ moments }) => Object.values(moments).flatMap(Object.values);

// Between them, every operation that a shader can hold. WGSL lets sin and cos be off by 5e-4.
export const POTENTIALS = [
  "(sqrt(x^2+y^2)-6)^2/0.18",
  "-log(exp(-((x+20)^2+y^2)/2) + exp(-((x-20)^2+y^2)/2))",
  "x^2+y^2 + tanh(100x)/1e4 + sin(x+40) + cos(y) + atan(x y) + tan(sin(x))",
  "x^2+y^2 + sinh(sin(x)) + cosh(cos(y)) + asin(sin(x)/2) + acos(cos(y)/2) + sigmoid(x)",
  "(1+x^2)^1.3 + 2^y + (y/9)^66 + max(x,y)^2 + min(x,-y)^2 + |x|^3",
  "x - 3log(x+9) + y^2",
  "x^2 + 1e-45exp(100) + y^2",
];

async function finishOn(finish, backend, name, params) {
  const result = await finish(name, { ...params, backend });
  assert.equal(result.backend, backend, result.message);
  return result;
}

export const GPU_CHECKS = {
  ...Object.fromEntries(
    Object.entries(SAMPLING_CHECKS).map(([name, check]) => [
      name,
      ({ finish }) => check((...args) => finishOn(finish, "webgpu", ...args)),
    ]),
  ),

  async "CPU and GPU agree from the same seed"({ finish }) {
    for (const [i, formula] of POTENTIALS.entries()) {
      const params = {
        formula,
        particles: [1000, 257, 1][i % 3],
        steps: 25,
        rate: 0.01,
        seed: 4_000_000_000 + i,
      };
      const [cpu, gpu] = [
        await finish("sampler", { ...params, backend: "wasm" }),
        await finish("sampler", { ...params, backend: "webgpu" }),
      ];
      assert.deepEqual([cpu.backend, gpu.backend, gpu.status], ["wasm", "webgpu", "step-limit"], gpu.message);
      assertClose(gpu.solution, cpu.solution, 1e-3);
      assertClose(flatMoments(gpu), flatMoments(cpu), 2e-4);
    }
  },

  async "the GPU keeps particles in the domain, and reports divergence"({ finish }) {
    const { solution } = await finish("sampler", {
      formula: "x + sqrt(x) + y^2",
      backend: "webgpu",
      steps: 60,
    });
    assert.equal(solution.filter(([x]) => x > 0).length, 250);
    const wild = { formula: "x^4+y^4", rate: 50 };
    const { status, lost, backend } = await finish("sampler", { ...wild, backend: "webgpu" });
    assert.deepEqual([status, lost, backend], ["diverged", (await finish("sampler", wild)).lost, "webgpu"]);
  },

  async "sums over pairs agree with the CPU, at awkward sizes"({ finish }) {
    const clouds = { kind: "clouds", sources: "0,0; 1,0.5; 0.3,0.9", points: 67, tolerance: 0 };
    for (const [name, params, tolerance] of [
      ["sampler", { method: "svgd", particles: 129, steps: 5 }, 1e-5],
      ["sampler", { method: "svgd", particles: 1, steps: 5, bandwidth: "median" }, 1e-5],
      ["sampler", { method: "svgd", particles: 1027, steps: 3, bandwidth: "median" }, 1e-4],
      ["posterior", { method: "svgd", particles: 5, rows: 321, steps: 5 }, 1e-5],
      ["posterior", { method: "mala", particles: 9, rows: 65, steps: 7 }, 1e-3], // noise needs WGSL's rough sin and cos
      ["posterior", { particles: 9, rows: 1, steps: 7 }, 1e-3],
      ["transport", { ...clouds, steps: 37 }, 1e-5],
      ["transport", { ...clouds, cost: "distance", epsilon: 0.1, steps: 4 }, 1e-6],
    ]) {
      const [cpu, gpu] = [
        await finishOn(finish, "wasm", name, params),
        await finishOn(finish, "webgpu", name, params),
      ];
      assertClose(gpu.solution, cpu.solution, tolerance);
    }
  },

  async "networks.json passes on WebGPU, to float32 accuracy"({ solve }) {
    const { cases } = JSON.parse(readFileSync("tests/reference/networks.json", "utf8"));
    assert.equal(cases.length, 5);
    for (const { name, input, expected } of cases)
      compare(await solve("webgpu", input), expected, 1e-5, name);
  },

  async "products, maps and pooling agree with the CPU on awkward shapes"({ solve }) {
    const { list, uniform, whole } = dice(2);
    const random = (scale, size, ...rest) =>
      list(size, () => (rest.length > 0 ? random(scale, ...rest) : scale * (2 * uniform() - 1)));
    const layer = (outputs, ...inputs) => ({
      weight: random(inputs.reduce((a, b) => a * b) ** -0.5, outputs, ...inputs),
      bias: random(0.3, outputs),
    });
    const dense = (batch, inputs, hidden, outputs, activation) => ({
      layers: ["linear", activation, "linear"],
      parameters: [layer(hidden, inputs), layer(outputs, hidden)],
      loss: "mse",
      x: random(2, batch, inputs),
      y: random(1, batch, outputs),
    });
    const inputs = [
      dense(1, 1, 1, 1, "tanh"),
      dense(33, 17, 65, 31, "silu"),
      dense(1001, 3, 33, 2, "tanh"), // the weights' gradients are summed in parts
      dense(2, 515, 7, 1, "relu"), // and here the outputs
      {
        layers: ["conv", "silu", "conv", "maxpool", "relu", "flatten", "linear"],
        parameters: [layer(5, 3, 3, 3), layer(7, 5, 3, 3), layer(10, 7 * 4 * 3)],
        loss: "cross_entropy",
        x: random(2, 9, 3, 13, 10),
        labels: list(9, () => whole(0, 9)),
      },
    ];
    for (const [k, problem] of inputs.entries()) {
      const input = { ...problem, rate: 0, steps: 1 };
      compare(await solve("webgpu", input), await solve("wasm", input), 2e-6, `problem ${k}`);
    }
  },

  async "batches, noise and updates agree with the CPU, from the same seed"({ finish }) {
    const small = { width: 5, depth: 2, activation: "tanh", batch: 7, seed: 4e9 };
    for (const [name, params, steps, fields] of [
      ["mlp", { ...small, count: 13, method: "nesterov", rate: 0.01 }, 270, ["curve", "history"]],
      ["mlp", { ...small, method: "rmsprop" }, 5, ["curve"]],
      [
        "score-field",
        { ...small, steps: 9, particles: 33, moves: 5, annealed: true, step: 1e-3 },
        14,
        ["solution", "history", "field"],
      ],
      ["cnn", { batch: 3, method: "gd", rate: 0.05 }, 3, ["history", "reading"]],
    ]) {
      const [cpu, gpu] = [
        await finish(name, { ...params, backend: "wasm" }, steps),
        await finish(name, { ...params, backend: "webgpu" }, steps),
      ];
      assert.equal(gpu.backend, "webgpu");
      const tolerance = name === "score-field" ? 1e-3 : 1e-4; // noise needs sin and cos, which WGSL lets be off by 5e-4
      for (const field of fields) compare(gpu[field], cpu[field], tolerance, `${name}.${field}`);
    }
  },
};
