import jax
import jax.numpy as jnp
import numpy as np
import optax

rng = np.random.default_rng(0)
data, sigma = np.array([[-1.0, 0.0], [1.0, 0.0]]), 0.8
layers = [
    (rng.uniform(-1, 1, (n, m)) / n**0.5, rng.uniform(-1, 1, m) / n**0.5)
    for n, m in [(2, 48), (48, 48), (48, 48), (48, 2)]
]


def score(layers, h):
    for W, b in layers:
        z = h @ W + b
        h = jax.nn.silu(z)
    return z


def loss(layers, x, noise):
    residuals = score(layers, x + sigma * noise) + noise / sigma
    return jnp.mean(jnp.sum(residuals**2, axis=1))


@jax.jit
def step(layers, state, x, noise):
    updates, state = optimizer.update(jax.grad(loss)(layers, x, noise), state)
    return optax.apply_updates(layers, updates), state


optimizer = optax.adam(3e-4)
state = optimizer.init(layers)
for _ in range(2000):
    x = rng.choice(data, 1024)
    layers, state = step(layers, state, x, rng.normal(size=x.shape))
print("about %.1f, %.1f" % tuple(score(layers, jnp.array([24 / 19, 0.0]))))
