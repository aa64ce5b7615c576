import jax
import jax.numpy as jnp


def f(p):
    return p[0] ** 2 + 20 * p[1] ** 2


gradient = jax.jit(jax.grad(f))  # compiled at its first call
p = jnp.array([-4.0, 2.0])
for _ in range(30):
    g = gradient(p)
    if jnp.linalg.norm(g) < 1e-6:
        break
    p = p - 0.045 * g
print(p.tolist())
