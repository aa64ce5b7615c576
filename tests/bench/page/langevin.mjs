// One unadjusted Langevin step on the ring, noise included, from a uniform square. The peers are given the
// gradient worked out by hand; Optlab gets the potential as text.
const RADIUS = 6;
const VARIANCE = 0.3 ** 2;
const RATE = 0.01;
const NOISE = Math.sqrt(2 * RATE);
const HALF_SIDE = 7;

const startOf = (particles) =>
  Float32Array.from({ length: 2 * particles }, () => HALF_SIDE * (2 * Math.random() - 1));
const meanSquare = (values) => values.reduce((sum, value) => sum + value * value, 0) / values.length;

async function optlab(particles, backend) {
  const { open } = await import("/module/index.js");
  const formula = `(sqrt(x^2 + y^2) - ${RADIUS})^2 / (2 * ${VARIANCE})`;
  const run = await open("sampler", {
    formula,
    particles,
    backend,
    rate: RATE,
    steps: 1e9,
    cloud: "square",
    spread: HALF_SIDE,
  });
  let result;
  return {
    advance: async (steps) => (result = await run.step(steps)),
    value: () => meanSquare(result.solution.flat()),
  };
}

/** Typed arrays allocated once, and Marsaglia's polar method. */
function js(particles) {
  const x = startOf(particles);
  const [score, z] = [x.slice(), x.slice()];
  function step() {
    for (let i = 0; i < x.length; i += 2) {
      const scale = (RADIUS / Math.sqrt(x[i] * x[i] + x[i + 1] * x[i + 1]) - 1) / VARIANCE;
      score[i] = scale * x[i];
      score[i + 1] = scale * x[i + 1];
    }
    for (let i = 0; i < z.length;) {
      const u = 2 * Math.random() - 1;
      const v = 2 * Math.random() - 1;
      const s = u * u + v * v;
      if (s >= 1 || s === 0) continue;
      const scale = Math.sqrt((-2 * Math.log(s)) / s);
      z[i++] = u * scale;
      z[i++] = v * scale;
    }
    for (let i = 0; i < x.length; i++) x[i] += RATE * score[i] + NOISE * z[i];
  }
  return {
    advance(steps) {
      for (let k = 0; k < steps; k++) step();
    },
    value: () => meanSquare(x),
  };
}

async function tfjs(particles, backend) {
  const tf = await import("@tensorflow/tfjs");
  tf.enableProdMode();
  if (backend === "webgpu") await import("@tensorflow/tfjs-backend-webgpu");
  else
    (await import("@tensorflow/tfjs-backend-wasm")).setWasmPaths(
      "/peers/@tensorflow/tfjs-backend-wasm/dist/",
    );
  if (!(await tf.setBackend(backend))) throw new Error(`tfjs did not start on ${backend}`);
  let x = tf.tensor(startOf(particles), [particles, 2]);
  const step = () => {
    const score = x.mul(tf.div(RADIUS, x.square().sum(1, true).sqrt()).sub(1).div(VARIANCE));
    return x.add(score.mul(RATE)).add(tf.randomNormal(x.shape, 0, NOISE));
  };
  return {
    async advance(steps) {
      for (let k = 0; k < steps; k++) {
        const before = x;
        x = tf.tidy(step);
        before.dispose();
      }
      const corner = tf.tidy(() => x.slice([0, 0], [1, 1]).add(0));
      await corner.data();
      corner.dispose();
    },
    value: async () => meanSquare(await x.data()),
  };
}

async function jaxjs(particles, backend) {
  const jax = await import("@jax-js/jax");
  if (!(await jax.init(backend)).includes(backend)) throw new Error(`jax-js did not start on ${backend}`);
  jax.defaultDevice(backend);
  const np = jax.numpy;
  const shape = [particles, 2];
  // jax-js moves its arguments; `.ref` keeps one alive for a further use.
  const step = jax.jit(([x, key]) => {
    const keys = jax.random.split(key);
    const radius = np.sqrt(np.square(x.ref).sum(1, { keepdims: true }));
    const drift = x.ref.mul(np.divide(RADIUS, radius).sub(1).div(VARIANCE)).mul(RATE);
    return [x.add(drift).add(jax.random.normal(keys.ref.slice(1), shape).mul(NOISE)), keys.slice(0)];
  });
  let state = [np.array(startOf(particles), { shape }), jax.random.key(0)];
  return {
    async advance(steps) {
      for (let k = 1; k <= steps; k++) {
        state = step(state);
        if (backend === "wasm" || k % 8 === 0 || k === steps) await state[0].blockUntilReady();
      }
    },
    value: async () => meanSquare(await state[0].ref.data()),
  };
}

export const contestants = { optlab, js, tfjs, jaxjs };
