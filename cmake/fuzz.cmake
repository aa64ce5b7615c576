# The readers alone, instrumented for libFuzzer and built under the sanitizers.
file(GLOB readers CONFIGURE_DEPENDS wasm/formula/*.cpp wasm/constrained/files/*.cpp)
add_executable(optlab-fuzz EXCLUDE_FROM_ALL tests/fuzz/parsers.cpp ${readers}
  wasm/core/text.cpp wasm/core/linear_algebra.cpp wasm/constrained/model.cpp wasm/constrained/nonlinear/nonlinear_model.cpp
  wasm/smooth/formula_problem.cpp wasm/calculus/convexity_rules.cpp wasm/workbench/statement.cpp)
target_include_directories(optlab-fuzz PRIVATE wasm)
target_link_libraries(optlab-fuzz PRIVATE Eigen3::Eigen xsimd FastFloat::fast_float)
target_compile_options(optlab-fuzz PRIVATE -O1 -g1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
target_link_options(optlab-fuzz PRIVATE -fsanitize=fuzzer,address,undefined)
