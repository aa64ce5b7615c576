import jax
import jax.numpy as jnp
import optax


def loss(point):
    x, y = point
    return x**2 + 20 * y**2


optimiser = optax.adam(0.1)


@jax.jit
def step(point, memory):
    gradient = jax.grad(loss)(point)  # forward, and then backward
    change, memory = optimiser.update(gradient, memory)
    return optax.apply_updates(point, change), memory


point = jnp.array([-4.0, 2.0])
memory = optimiser.init(point)
for _ in range(50):
    point, memory = step(point, memory)
print(point.tolist())
