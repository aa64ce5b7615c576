// One Adam step of conv3x3(1->16), pool, relu, conv3x3(16->32), pool, relu, linear 800->10,
// on 128 images of 28x28 with cross-entropy. Weights are HWIO and features are flattened as HWC.
import { layer, uniform } from "./data.mjs";
import * as J from "./jaxjs.mjs";
import * as P from "./plain.mjs";
import * as T from "./tfjs.mjs";

const BATCH = 128;
const params = () => [...layer(10, [3, 3, 1, 16]), ...layer(11, [3, 3, 16, 32]), ...layer(12, [800, 10])];
const images = () => uniform(1, BATCH * 28 * 28, 0, 1);
const oneHot = () =>
  Float32Array.from({ length: BATCH * 10 }, (_, i) => +(i % 10 === Math.floor(i / 10) % 10));

/** Plain convolution, max-pool and relu, as patches times a matrix. */
function plainBlock(side, inputs, outputs) {
  const conv = side - 2,
    pooled = conv >> 1,
    run = 3 * inputs;
  const patches = new Float32Array(BATCH * conv * conv * 3 * run),
    dPatches = patches.slice();
  const z = new Float32Array(BATCH * conv * conv * outputs),
    dz = z.slice();
  const out = new Float32Array(BATCH * pooled * pooled * outputs),
    winner = new Int32Array(out.length);
  const source = new Int32Array(patches.length / run); // where each row of each patch starts
  for (let n = 0, k = 0; n < BATCH; n++)
    for (let y = 0; y < conv; y++)
      for (let x = 0; x < conv; x++)
        for (let dy = 0; dy < 3; dy++) source[k++] = ((n * side + y + dy) * side + x) * inputs;
  return {
    forward(input, w, b) {
      for (let k = 0; k < source.length; k++)
        for (let i = 0; i < run; i++) patches[k * run + i] = input[source[k] + i];
      P.dense(patches, w, b, z);
      for (let n = 0, k = 0; n < BATCH; n++)
        for (let y = 0; y < pooled; y++)
          for (let x = 0; x < pooled; x++)
            for (let c = 0; c < outputs; c++, k++) {
              const corner = ((n * conv + 2 * y) * conv + 2 * x) * outputs + c,
                below = corner + conv * outputs;
              let best = corner;
              if (z[corner + outputs] > z[best]) best = corner + outputs;
              if (z[below] > z[best]) best = below;
              if (z[below + outputs] > z[best]) best = below + outputs;
              winner[k] = best;
              out[k] = Math.max(z[best], 0);
            }
      return out;
    },
    backward(dOut, w, dw, db, dInput) {
      dz.fill(0);
      for (let k = 0; k < out.length; k++) if (out[k] > 0) dz[winner[k]] = dOut[k];
      P.denseBackward(patches, w, dz, dw, db, dInput && dPatches);
      if (!dInput) return;
      dInput.fill(0);
      for (let k = 0; k < source.length; k++)
        for (let i = 0; i < run; i++) dInput[source[k] + i] += dPatches[k * run + i];
    },
  };
}

function plain() {
  const x = images(),
    y = oneHot(),
    first = plainBlock(28, 1, 16),
    second = plainBlock(13, 16, 32);
  const logits = new Float32Array(BATCH * 10),
    dLogits = logits.slice();
  const d1 = new Float32Array(BATCH * 13 * 13 * 16),
    d2 = new Float32Array(BATCH * 800);
  return P.train(params(), (p, g) => {
    const h = second.forward(first.forward(x, p[0], p[1]), p[2], p[3]);
    P.dense(h, p[4], p[5], logits);
    let loss = 0;
    for (let row = 0; row < logits.length; row += 10) {
      let max = -Infinity,
        sum = 0;
      for (let i = row; i < row + 10; i++) max = Math.max(max, logits[i]);
      for (let i = row; i < row + 10; i++) sum += Math.exp(logits[i] - max);
      for (let i = row; i < row + 10; i++) {
        const logP = logits[i] - max - Math.log(sum);
        loss -= (y[i] * logP) / BATCH;
        dLogits[i] = (Math.exp(logP) - y[i]) / BATCH;
      }
    }
    P.denseBackward(h, p[4], dLogits, g[4], g[5], d2);
    second.backward(d2, p[2], g[2], g[3], d1);
    first.backward(d1, p[0], g[0], g[1], null);
    return loss;
  });
}

/** Trains with `convolve(tf, h, w)` on NHWC images. */
const tfjs = (convolve) => async (backend) => {
  const tf = await T.load(backend);
  const x = tf.tensor(images(), [BATCH, 28, 28, 1]),
    y = tf.tensor(oneHot(), [BATCH, 10]);
  const block = (h, w, b) => tf.maxPool(convolve(tf, h, w).add(b), 2, 2, "valid").relu();
  return T.train(tf, params(), (p) => {
    const h = block(block(x, p[0], p[1]), p[2], p[3]).reshape([BATCH, 800]);
    return tf.losses.softmaxCrossEntropy(y, h.matMul(p[4]).add(p[5]));
  });
};

/** Trains with `block(jax, h, w, b)`, which convolves and pools NHWC images. */
const jaxjs = (block) => async (backend) => {
  const jax = await J.load(backend),
    { numpy: np, nn } = jax;
  const inputs = [J.array(jax, images(), [BATCH, 28, 28, 1]), J.array(jax, oneHot(), [BATCH, 10])];
  return J.train(jax, params(), inputs, (p, _, h, y) => {
    for (const i of [0, 2]) h = nn.relu(block(jax, h, p[i], p[i + 1]));
    return nn
      .logSoftmax(np.matmul(h.reshape([BATCH, 800]), p[4]).add(p[5]))
      .mul(y)
      .sum()
      .div(-BATCH);
  });
};

const TAPS = [0, 1, 2].flatMap((y) => [0, 1, 2].map((x) => [y, x]));

export default {
  // The libraries' own convolutions.
  cnn: {
    tfjs: tfjs((tf, h, w) => tf.conv2d(h, w, 1, "valid")),
    jaxjs: jaxjs(({ numpy: np, lax }, h, w, b) => {
      const z = lax.conv(h.transpose([0, 3, 1, 2]), w.transpose([3, 2, 0, 1]), [1, 1], "VALID");
      return lax.reduceWindow(z.add(b.reshape([-1, 1, 1])), np.max, [2, 2], [2, 2]).transpose([0, 2, 3, 1]);
    }),
    js: plain,
  },
  // The same network as patches times a matrix: the workaround where convolution is missing or slow.
  "cnn-im2col": {
    tfjs: tfjs((tf, h, w) => {
      const side = h.shape[1] - 2,
        [, , inputs, outputs] = w.shape;
      const patches = tf.concat(
        TAPS.map(([y, x]) => h.slice([0, y, x, 0], [BATCH, side, side, inputs])),
        3,
      );
      return patches
        .reshape([-1, 9 * inputs])
        .matMul(w.reshape([-1, outputs]))
        .reshape([BATCH, side, side, outputs]);
    }),
    jaxjs: jaxjs(({ numpy: np }, h, w, b) => {
      const side = h.shape[1] - 2,
        half = side >> 1,
        [, , inputs, outputs] = w.shape;
      const patches = np.concatenate(
        TAPS.map(([y, x]) => h.ref.slice([], [y, y + side], [x, x + side])),
        3,
      );
      h.dispose();
      const z = np.matmul(patches.reshape([-1, 9 * inputs]), w.reshape([-1, outputs])).add(b);
      const even = z.reshape([BATCH, side, side, outputs]).slice([], [0, 2 * half], [0, 2 * half]);
      return np.max(even.reshape([BATCH, half, 2, half, 2, outputs]), [2, 4]);
    }),
  },
};
