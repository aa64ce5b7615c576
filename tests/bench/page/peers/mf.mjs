// One epoch of per-rating SGD for matrix factorisation, on synthetic ratings in a fixed random order.
import { uniform } from "./data.mjs";

const RATINGS = 80_000,
  USERS = 943,
  ITEMS = 1682,
  K = 50,
  LR = 0.005,
  DECAY = 0.02;

export default {
  mf: {
    js() {
      const integers = (seed, lo, hi) =>
        Int32Array.from(uniform(seed, RATINGS, lo, hi), (x) => Math.min(x, hi - 1));
      const user = integers(1, 0, USERS),
        item = integers(2, 0, ITEMS),
        rating = integers(3, 1, 6);
      const U = uniform(4, USERS * K, 0, 0.3),
        V = uniform(5, ITEMS * K, 0, 0.3);
      let rmse;
      return {
        step() {
          let total = 0;
          for (let r = 0; r < RATINGS; r++) {
            const u = user[r] * K,
              v = item[r] * K;
            let error = rating[r];
            for (let k = 0; k < K; k++) error -= U[u + k] * V[v + k];
            for (let k = 0; k < K; k++) {
              const p = U[u + k],
                q = V[v + k];
              U[u + k] = p + LR * (error * q - DECAY * p);
              V[v + k] = q + LR * (error * p - DECAY * q);
            }
            total += error * error;
          }
          rmse = Math.sqrt(total / RATINGS);
        },
        value: () => rmse,
      };
    },
  },
};
