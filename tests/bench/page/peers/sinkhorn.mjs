// One Sinkhorn iteration (both half-steps), n = 1000, uniform marginals, stored matrix.
import { meanSquare, uniform } from "./data.mjs";
import * as J from "./jaxjs.mjs";
import * as T from "./tfjs.mjs";

const N = 1000,
  EPSILON = 0.05,
  LOG_MASS = -Math.log(N);
const filled = (value) => new Float32Array(N).fill(value);

/** -|x_i - y_j|^2 / epsilon for two clouds in the unit square. */
function logKernel() {
  const x = uniform(1, 2 * N, 0, 1),
    y = uniform(2, 2 * N, 0, 1);
  return Float32Array.from({ length: N * N }, (_, k) => {
    const i = 2 * Math.floor(k / N),
      j = 2 * (k % N);
    return -((x[i] - y[j]) ** 2 + (x[i + 1] - y[j + 1]) ** 2) / EPSILON;
  });
}
const kernel = () => logKernel().map(Math.exp);

const kernelForm = {
  async tfjs(backend) {
    const tf = await T.load(backend),
      K = tf.tensor(kernel(), [N, N]),
      KT = K.transpose();
    const half = (row, matrix) => tf.div(1 / N, row.matMul(matrix));
    return T.iterate(tf, tf.tensor(filled(1), [1, N]), (v) => half(half(v, KT), K));
  },
  async jaxjs(backend) {
    const jax = await J.load(backend),
      np = jax.numpy;
    return J.iterate(jax, [J.array(jax, filled(1), [N])], [J.array(jax, kernel(), [N, N])], ([v], K) => {
      const u = np.divide(1 / N, np.dot(K.ref, v));
      return [np.divide(1 / N, np.dot(u, K))];
    });
  },
  js() {
    const K = kernel(),
      v = filled(1),
      column = filled(0);
    return {
      step() {
        column.fill(0);
        for (let row = 0; row < N * N; row += N) {
          let sum = 0;
          for (let j = 0; j < N; j++) sum += K[row + j] * v[j];
          const u = 1 / N / sum;
          for (let j = 0; j < N; j++) column[j] += K[row + j] * u;
        }
        for (let j = 0; j < N; j++) v[j] = 1 / N / column[j];
      },
      value: () => meanSquare(v),
    };
  },
};

// The log-domain peers keep the transpose too, so that both reductions run along rows.
const transposed = (m) => m.map((_, k) => m[(k % N) * N + Math.floor(k / N)]);
const logKernels = (M = logKernel()) => [M, transposed(M)];

const logForm = {
  async tfjs(backend) {
    const tf = await T.load(backend),
      [M, MT] = logKernels().map((m) => tf.tensor(m, [N, N]));
    const half = (matrix, g) => tf.sub(LOG_MASS, matrix.add(g).logSumExp(1));
    return T.iterate(tf, tf.tensor(filled(0)), (g) => half(MT, half(M, g)));
  },
  async jaxjs(backend) {
    const jax = await J.load(backend),
      inputs = logKernels().map((m) => J.array(jax, m, [N, N]));
    const half = (matrix, g) => jax.numpy.subtract(LOG_MASS, jax.nn.logsumexp(matrix.add(g), 1));
    return J.iterate(jax, [J.array(jax, filled(0), [N])], inputs, ([g], M, MT) => [half(MT, half(M, g))]);
  },
  js() {
    const [M, MT] = logKernels(),
      f = filled(0),
      g = filled(0);
    function half(matrix, from, to) {
      for (let i = 0; i < N; i++) {
        let max = -Infinity,
          sum = 0;
        for (let j = 0; j < N; j++) {
          const term = matrix[i * N + j] + from[j];
          if (term > max) max = term;
        }
        for (let j = 0; j < N; j++) sum += Math.exp(matrix[i * N + j] + from[j] - max);
        to[i] = LOG_MASS - max - Math.log(sum);
      }
    }
    return {
      step() {
        half(M, g, f);
        half(MT, f, g);
      },
      value: () => meanSquare(g),
    };
  },
};

export default { "sinkhorn-kernel": kernelForm, "sinkhorn-log": logForm };
