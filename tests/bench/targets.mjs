/** Milliseconds for a step, on an NVIDIA H100. */
export const GPU_TARGETS = {
  score: 0.5,
  cnn: 0.5,
  "svgd-2000": 0.018,
  "svgd-5000": 0.05,
  "lmc-million": 0.01,
  "sinkhorn-log": 0.03,
};
