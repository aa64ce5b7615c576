# Runs the lessons' Python listings.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.13
  - numpy=2.5
  - scipy=1.18
  - jax=0.9
  - optax=0.2
  - cvxpy
