# For the tests of embedding.
channels: [conda-forge, nodefaults]
dependencies:
  - quarto=1.9
  - geckodriver=0.37
