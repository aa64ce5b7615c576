import jax
import jax.numpy as jnp
import optax


def f(p):
    return 0.02 * p[0] ** 2 + 20 * p[1] ** 2


optimizer = optax.adam(0.2)
p = jnp.array([-4.0, 2.0])
state = optimizer.init(p)
for _ in range(10):
    updates, state = optimizer.update(jax.grad(f)(p), state)
    p = optax.apply_updates(p, updates)
print(p.tolist())
