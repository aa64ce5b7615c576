// Runs of the usual length, on both sides of the size at which `auto` takes the GPU.
const sized = (name, params, key, sizes) => sizes.map((size) => [name, { ...params, [key]: size }]);

export const CROSSOVERS = [
  ...sized("sampler", { steps: 500 }, "particles", [300, 1000, 3000, 10_000, 30_000, 100_000]),
  ...sized("sampler", { method: "mala", steps: 500 }, "particles", [300, 3000, 30_000]),
  ...sized("sampler", { method: "svgd", steps: 500 }, "particles", [60, 130, 250, 500, 1001]),
  ...sized("posterior", { steps: 500, rows: 200 }, "particles", [30, 100, 300, 1000]),
  ...sized("transport", { kind: "clouds", epsilon: 0.05 }, "points", [100, 250, 500, 1001, 2000]),
  ...sized("mlp", { steps: 500 }, "width", [16, 64, 100, 150, 250]),
  ...sized("mlp", { steps: 500, width: 64 }, "batch", [1, 1000]),
];
