import jax
import jax.numpy as jnp


def f(p):
    return (p[0] - 0.9) ** 2 + 2 * (p[1] - 0.4) ** 2 + (p[2] + 0.2) ** 2


p = jnp.array([0.1, 0.15, 0.75])
for _ in range(25):
    p = jax.nn.softmax(jnp.log(p) - 0.25 * jax.grad(f)(p))
print(p.tolist())
