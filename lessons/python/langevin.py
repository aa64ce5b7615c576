import jax
import jax.numpy as jnp


def V(x):
    return (jnp.linalg.norm(x) - 6) ** 2 / (2 * 0.3**2)


def step(x, key, rate=0.05):
    noise = jax.random.normal(key, x.shape)
    return x - rate * jax.vmap(jax.grad(V))(x) + jnp.sqrt(2 * rate) * noise, None


keys = jax.random.split(jax.random.key(0), 301)
x, _ = jax.lax.scan(step, 2 * jax.random.normal(keys[0], (20000, 2)), keys[1:])
print(f"about {jnp.linalg.norm(x, axis=1).std():.2f}")
