// One Adam step of a 1-64-64-64-1 ReLU network, batch 32, mean squared error.
import { mlpParams, uniform } from "./data.mjs";
import * as J from "./jaxjs.mjs";
import * as P from "./plain.mjs";
import * as T from "./tfjs.mjs";

const WIDTHS = [1, 64, 64, 64, 1],
  BATCH = 32;

function data() {
  const x = uniform(1, BATCH, -3, 3);
  return [x, x.map(Math.sin)];
}

export default {
  mlp: {
    async tfjs(backend) {
      const tf = await T.load(backend);
      const [x, y] = data().map((d) => tf.tensor(d, [BATCH, 1]));
      return T.train(tf, mlpParams(WIDTHS), (p) => T.mlp(p, x, tf.relu).sub(y).square().mean());
    },
    async jaxjs(backend) {
      const jax = await J.load(backend),
        np = jax.numpy;
      const inputs = data().map((d) => J.array(jax, d, [BATCH, 1]));
      return J.train(jax, mlpParams(WIDTHS), inputs, (p, _, x, y) =>
        np.square(J.mlp(jax, p, x, jax.nn.relu).sub(y)).mean(),
      );
    },
    js() {
      const [x, y] = data(),
        mse = P.mlpMse(WIDTHS, BATCH, P.relu);
      return P.train(mlpParams(WIDTHS), (p, grads) => mse(p, grads, x, y));
    },
  },
};
