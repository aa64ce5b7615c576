# Runs the lessons' Python listings.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.13
  - numpy
  - scipy
  - jax
  - optax
