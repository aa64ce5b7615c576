import jax
import jax.numpy as jnp
from optax.projections import projection_l2_ball


def f(p):
    return (p[0] - 2) ** 2 + 3 * (p[1] - 0.8) ** 2


p = jnp.array([-0.8, -0.7])
for _ in range(15):
    p = projection_l2_ball(p - 0.12 * jax.grad(f)(p), 1.2)
print(p.tolist())
