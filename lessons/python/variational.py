import jax
import jax.numpy as jnp

mean = jnp.array([1.0, -1.0])
precision = jnp.linalg.inv(jnp.array([[1, 0.9], [0.9, 1]]))


def V(x):
    return (x - mean) @ precision @ (x - mean) / 2


def elbo(parameters, z):
    mu, omega = parameters
    return -jax.vmap(V)(mu + jnp.exp(omega) * z).mean() + omega.sum()


@jax.jit
def step(parameters, key):
    z = jax.random.normal(key, (4096, 2))
    return parameters + 0.01 * jax.grad(elbo)(parameters, z)


parameters = jnp.zeros((2, 2))
for key in jax.random.split(jax.random.key(0), 2000):
    parameters = step(parameters, key)
print("about %.2f, %.2f" % tuple(jnp.exp(parameters[1])))
