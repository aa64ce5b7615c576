// One Adam step of denoising score matching: 64-512-512-512-64 SiLU network, batch 128.
// The loss is mean((net(x + sigma z) + z / sigma)^2), with fresh Gaussian z at every step.
import { mlpParams, uniform } from "./data.mjs";
import * as J from "./jaxjs.mjs";
import * as P from "./plain.mjs";
import * as T from "./tfjs.mjs";

const WIDTHS = [64, 512, 512, 512, 64],
  BATCH = 128,
  SHAPE = [BATCH, 64],
  SIGMA = 0.5;
const data = () => uniform(1, BATCH * 64);

export default {
  score: {
    async tfjs(backend) {
      const tf = await T.load(backend);
      const x = tf.tensor(data(), SHAPE),
        silu = (h) => h.mul(h.sigmoid());
      return T.train(tf, mlpParams(WIDTHS), (p) => {
        const z = tf.randomNormal(SHAPE);
        return T.mlp(p, x.add(z.mul(SIGMA)), silu)
          .add(z.div(SIGMA))
          .square()
          .mean();
      });
    },
    async jaxjs(backend) {
      const jax = await J.load(backend),
        np = jax.numpy;
      const loss = (p, key, x) => {
        const z = jax.random.normal(key, SHAPE);
        return np.square(J.mlp(jax, p, x.add(z.ref.mul(SIGMA)), jax.nn.silu).add(z.div(SIGMA))).mean();
      };
      return J.train(jax, mlpParams(WIDTHS), [J.array(jax, data(), SHAPE)], loss, { random: true });
    },
    js() {
      const x = data(),
        noisy = x.slice(),
        target = x.slice(),
        mse = P.mlpMse(WIDTHS, BATCH, P.silu);
      return P.train(mlpParams(WIDTHS), (p, grads) => {
        P.fillNormal(target);
        for (let i = 0; i < x.length; i++) {
          noisy[i] = x[i] + SIGMA * target[i];
          target[i] /= -SIGMA;
        }
        return mse(p, grads, noisy, target);
      });
    },
  },
};
