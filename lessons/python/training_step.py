import jax
import jax.numpy as jnp
import numpy as np
import optax

dose = np.array([0.5, 1, 2, 3, 5, 8, 12, 20, 30])
rate = np.array([1.9, 3.2, 5.3, 6.1, 7.9, 8.8, 9.9, 10.4, 11.1])
optimiser = optax.adam(optax.cosine_decay_schedule(0.05, 5000))


def loss(point, dose, rate):
    half, top = point
    return jnp.mean((top * dose / (half + dose) - rate) ** 2)


@jax.jit
def step(point, memory, *batch):
    gradient = jax.grad(loss)(point, *batch)  # forward, and then backward
    change, memory = optimiser.update(gradient, memory)
    return optax.apply_updates(point, change), memory


rng = np.random.default_rng(0)
point = jnp.array([1.0, 10.0])
memory = optimiser.init(point)
for _ in range(5000):
    rows = rng.choice(9, 3, replace=False)
    point, memory = step(point, memory, dose[rows], rate[rows])
print(f"about {point[0]:.2f} {point[1]:.2f}")
