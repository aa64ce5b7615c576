# The wasm compiler, and the libraries of both builds. The native compiler is the system's.
channels: [conda-forge, nodefaults]
dependencies:
  - emscripten=4.0.9
  - clangxx=21.1
  - eigen=5.0
  - xsimd=14.2
  - fast_float=8.1
  - catch2=3.16
  - nlohmann_json=3.12
  - cmake=4.4
  - ninja=1.13
