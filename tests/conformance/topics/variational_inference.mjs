import { unsupported, using, wasm } from "../shipped.mjs";

const EXACT_ASCENT = {
  isFullRank: false,
  isForward: false,
  usesAdam: false,
  rate: 0,
  samples: 0,
  seed: 0,
  spread: 1,
};

function normalMean(variational, { data, noise_sd, prior_mean, prior_sd, start, rate, steps, noise }) {
  const settings = { ...EXACT_ASCENT, rate, start: [start[0]], spread: Math.exp(start[1]) };
  return using(variational.normalMeanModel(data, noise_sd, prior_mean, prior_sd), (model) =>
    using(variational.openVariational(model, settings, steps), (run) => {
      const { mean, sd } = model.moments();
      const sampled = model.estimate(
        start,
        noise.map((z) => [z]),
      );
      const atStart = {
        elbo: run.current().elbo,
        gradient: run.gradient(),
        sampled_elbo: sampled.value,
        sampled_gradient: sampled.gradient,
      };
      run.advance(steps);
      const iterates = run
        .history(steps + 1)
        .slice(1)
        .map((row) => [row[3], Math.log(row[4])]);
      return {
        mean: mean[0],
        sd: sd[0],
        log_evidence: model.logEvidence(),
        stability_limit: run.stabilityLimit(),
        ...atStart,
        iterates,
      };
    }),
  );
}

export default async function variationalInference(input) {
  const variational = await wasm("variational");
  const bestFor = (made, start) =>
    using(made, (model) =>
      using(variational.openVariational(model, { ...EXACT_ASCENT, start }, 0), (run) => run.best()),
    );
  if (input.kind === "gaussian_mean") return normalMean(variational, input);
  if (input.kind === "mean_field")
    return bestFor(
      variational.normalModel(input.mean, input.covariance),
      input.mean.map(() => 0),
    );
  if (input.kind !== "beta_logit") unsupported(input.kind);
  const { mean, sd, kl } = bestFor(variational.betaLogitModel(input.a, input.b), [0]);
  return { mean: mean[0], sd: sd[0], kl };
}
