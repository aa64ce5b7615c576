import jax
import jax.numpy as jnp
import numpy as np
import optax

rng = np.random.default_rng(0)
x = np.linspace(-2 * np.pi, 2 * np.pi, 100)[:, None]
y = np.sin(x) + 0.1 * rng.normal(size=x.shape)
layers = [
    (rng.uniform(-1, 1, (n, m)) / n**0.5, rng.uniform(-1, 1, m) / n**0.5)
    for n, m in [(1, 64), (64, 64), (64, 64), (64, 1)]
]


def loss(layers, h, y):
    for W, b in layers:
        z = h @ W + b
        h = jax.nn.relu(z)
    return jnp.mean((z - y) ** 2)


@jax.jit
def step(layers, state, x, y):
    updates, state = optimizer.update(jax.grad(loss)(layers, x, y), state)
    return optax.apply_updates(layers, updates), state


optimizer = optax.adam(3e-4)
state = optimizer.init(layers)
for _ in range(2000):
    rows = rng.choice(100, 32, replace=False)
    layers, state = step(layers, state, x[rows], y[rows])
print(f"about {loss(layers, x, y):.2f}")
