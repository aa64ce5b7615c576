# Runs the lessons' Python listings.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12 # the newest for which all of these are built
  - numpy=2.5
  - scipy=1.18
  - jax=0.10
  - optax=0.2
  - cvxpy=1.9
