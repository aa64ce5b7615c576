# These conflict with Emscripten's own dependencies, so they live apart.
channels: [conda-forge, nodefaults]
dependencies:
  - binaryen=121 # Emscripten 4.0.9 brings 117, which cannot link its optimised code
  - clang-tools=22.1
  - clangxx=22.1
