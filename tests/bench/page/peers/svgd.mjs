// One SVGD step on the ring in 2-D. The kernel is exp(-|x - y|^2 / H) with H fixed (no median).
import { RING, meanSquare, uniform } from "./data.mjs";
import * as J from "./jaxjs.mjs";
import * as T from "./tfjs.mjs";

const H = 8,
  STEP = 0.05;
const { radius, variance } = RING;
const particles = (n) => uniform(1, 2 * n, -7, 7);

// With K the kernel matrix: n phi = K (score - (2/H) x) + (2/H) x rowsum(K).
const svgd = (n) => ({
  async tfjs(backend) {
    const tf = await T.load(backend);
    return T.iterate(tf, tf.tensor(particles(n), [n, 2]), (x) => {
      const r2 = x.square().sum(1, true),
        pull = x.mul(2 / H);
      const score = x.mul(tf.div(radius, r2.sqrt()).sub(1).div(variance));
      const q = r2.div(H);
      const K = pull
        .matMul(x.transpose())
        .sub(q)
        .sub(q.reshape([1, n]))
        .exp();
      return x.add(
        K.matMul(score.sub(pull))
          .add(pull.mul(K.sum(1, true)))
          .mul(STEP / n),
      );
    });
  },
  async jaxjs(backend) {
    const jax = await J.load(backend),
      np = jax.numpy;
    return J.iterate(jax, [J.array(jax, particles(n), [n, 2])], [], ([x]) => {
      const r = np.sqrt(np.square(x.ref).sum(1, { keepdims: true })),
        pull = x.ref.mul(2 / H);
      const score = x.ref.mul(np.divide(radius, r).sub(1).div(variance));
      const gap = (c) => np.square(x.ref.slice([], c).reshape([n, 1]).sub(x.ref.slice([], c)));
      const K = np.exp(
        gap(0)
          .add(gap(1))
          .mul(-1 / H),
      );
      const phi = np.matmul(K.ref, score.sub(pull.ref)).add(pull.mul(K.sum(1, { keepdims: true })));
      return [x.add(phi.mul(STEP / n))];
    });
  },
  js() {
    const x = particles(n),
      score = x.slice(),
      phi = x.slice();
    return {
      step() {
        for (let i = 0; i < 2 * n; i += 2) {
          const g = (radius / Math.sqrt(x[i] * x[i] + x[i + 1] * x[i + 1]) - 1) / variance;
          score[i] = g * x[i];
          score[i + 1] = g * x[i + 1];
        }
        for (let i = 0; i < 2 * n; i += 2) {
          let p0 = 0,
            p1 = 0;
          for (let j = 0; j < 2 * n; j += 2) {
            const d0 = x[i] - x[j],
              d1 = x[i + 1] - x[j + 1],
              k = Math.exp(-(d0 * d0 + d1 * d1) / H);
            p0 += k * (score[j] + (2 / H) * d0);
            p1 += k * (score[j + 1] + (2 / H) * d1);
          }
          phi[i] = p0;
          phi[i + 1] = p1;
        }
        for (let i = 0; i < 2 * n; i++) x[i] += (STEP / n) * phi[i];
      },
      value: () => meanSquare(x),
    };
  },
});

export default { "svgd-250": svgd(250), "svgd-2000": svgd(2000), "svgd-5000": svgd(5000) };
