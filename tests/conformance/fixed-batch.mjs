// A case of networks.json on any device. It runs in Node and in a page.

const flat = (nested = []) => nested.flat(Infinity);

/** The values in the shape of `like`. */
function shaped(values, like) {
  let next = 0;
  const fill = (part) => (Array.isArray(part) ? part.map(fill) : values[next++]);
  return fill(like);
}

/** `backend` has a `device`, and `whenDone(read)` to wait for it. */
export async function solveFixedBatch(learning, backend, input) {
  const { x, layers, parameters, loss, sampler } = input;
  const [first] = x;
  const isImage = Array.isArray(first[0]);
  const weighted = parameters.values();
  const batch = new learning.FixedBatch(backend.device, {
    input: {
      channels: first.length,
      height: isImage ? first[0].length : 1,
      width: isImage ? first[0][0].length : 1,
    },
    layers: layers.map((kind) => ({
      kind,
      outputs: /linear|conv/.test(kind) ? weighted.next().value.bias.length : 0,
    })),
    parameters: parameters.flatMap(({ weight, bias }) => [flat(weight), bias]),
    loss,
    x: flat(x),
    targets: flat(input.y ?? input.labels ?? input.noise),
    sigma: input.sigma ?? 0,
    rate: input.rate,
    particles: flat(sampler?.particles),
    moveRate: sampler?.rate ?? 0,
  });
  const byLayer = (values) =>
    parameters.map(({ weight }, k) => ({ weight: shaped(values[2 * k], weight), bias: values[2 * k + 1] }));
  try {
    batch.evaluate();
    const result = await backend.whenDone(() => ({
      outputs: shaped(
        batch.outputs(),
        x.map(() => parameters.at(-1).bias),
      ),
      loss: batch.loss(),
      gradients: byLayer(batch.gradients()),
    }));
    for (const noise of sampler?.noise ?? []) {
      batch.move(flat(noise));
      result.samples = await backend.whenDone(() => shaped(batch.particles(), sampler.particles));
    }
    batch.takeAdamSteps(input.steps);
    batch.evaluate();
    return await backend.whenDone(() => ({
      ...result,
      trained: byLayer(batch.parameters()),
      trained_loss: batch.loss(),
    }));
  } finally {
    batch.delete();
  }
}
