import jax
import jax.numpy as jnp

A = jnp.array([[2.0, 1.5], [0.5, 1.0]])
x = jnp.array([1.0, 1.5])

gradient = jax.grad(lambda x: x @ A @ x)(x)
assert jnp.allclose(gradient, (A + A.T) @ x)
print(gradient.tolist())
