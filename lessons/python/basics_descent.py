import jax
import jax.numpy as jnp


def f(p):
    return (jnp.cos(p[0]) ** 2 + jnp.sin(p[1]) ** 2) / 2


p = jnp.array([-5.5, 2.0])
for _ in range(20):
    p = p - 0.2 * jax.grad(f)(p)
print(p.tolist())
