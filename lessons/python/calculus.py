import jax
import jax.numpy as jnp


def f(p):
    return jnp.sin(p[0]) * jnp.cos(p[1])


p = jnp.array([1.0, 0.5])
print(jax.hessian(f)(p).tolist())  # jax.grad(f)(p) is the gradient
