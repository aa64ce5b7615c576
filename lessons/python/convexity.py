import jax
import jax.numpy as jnp


def f(x):
    return x * jnp.log(x)


curvature = jax.grad(jax.grad(f))
assert (jax.vmap(curvature)(jnp.linspace(0.01, 3, 300)) > 0).all()  # evidence, not proof
print(curvature(0.5))
