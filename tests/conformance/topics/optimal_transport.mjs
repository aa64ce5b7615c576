import { finish, unsupported, using, wasm } from "../shipped.mjs";

async function wordMovers({ vocabulary, documents: [text, ...others], embeddings, epsilon, sweeps }) {
  const vectors = vocabulary.map((word, k) => [word, ...embeddings[k]].join(" ")).join("\n");
  const result = await finish("word-mover", {
    text,
    others: others.join("\n"),
    vectors,
    common: true,
    epsilon,
    steps: 2 * sweeps,
    tolerance: 0,
  });
  return {
    counts: [result, ...result.comparisons].map(({ words, counts }) =>
      vocabulary.map((word) => counts[words.indexOf(word)] ?? 0),
    ),
    exact_costs: result.solution,
    sinkhorn_costs: result.comparisons.map(({ sinkhorn }) => sinkhorn.cost),
  };
}

export default async function optimalTransport(input) {
  const { kind, p, q, C } = input;
  if (kind === "word_movers") return wordMovers(input);
  const transport = await wasm("transport");
  return using(new transport.CpuDevice(), (device) =>
    using(new transport.TransportProblem(p, q, C), (problem) => {
      const solve = (epsilon, steps, tolerance) =>
        using(
          transport.openSinkhorn(problem, { epsilon, steps, tolerance, isAlwaysLog: false }, device, false),
          (sinkhorn) => {
            sinkhorn.advance(steps);
            const { cost, regularised } = sinkhorn.summary();
            const underflows = C.some((row) => row.every((each) => Math.exp(-each / epsilon) === 0));
            return {
              plan: problem.expanded(sinkhorn.planRows([...problem.sources().keys()])),
              cost,
              objective: regularised,
              kernel_underflows: underflows,
            };
          },
        );
      if (kind === "sweeps") return solve(input.epsilon, 2 * input.sweeps, 0);
      if (kind !== "converged") unsupported(kind);
      return {
        exact_cost: problem.solveExactly().cost,
        entropic: input.epsilons.map((epsilon) => solve(epsilon, 1e7, 1e-11)),
      };
    }),
  );
}
