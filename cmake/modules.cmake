# One wasm module for each file in wasm/bindings/ but common.cpp, which they all have.
add_library(common OBJECT wasm/bindings/common.cpp)
target_link_libraries(common PUBLIC optlab)

# The inner loops are built for speed, and all else for size.
file(GLOB transport CONFIGURE_DEPENDS wasm/inference/transport/*.cpp)
file(GLOB linear CONFIGURE_DEPENDS wasm/constrained/simplex/*.cpp wasm/constrained/files/*.cpp)
set_source_files_properties(
  wasm/core/random.cpp wasm/formula/evaluator.cpp wasm/formula/grid.cpp wasm/compute/cpu/cpu_device.cpp
  wasm/figures/contours.cpp wasm/figures/density.cpp wasm/figures/levels.cpp wasm/figures/relief.cpp
  wasm/inference/cloud.cpp wasm/inference/potential.cpp wasm/inference/svgd.cpp wasm/inference/posterior.cpp
  wasm/inference/elbo.cpp ${transport}
  wasm/smooth/descent.cpp wasm/statistics/least_squares.cpp wasm/statistics/levenberg_marquardt.cpp
  wasm/core/draws.cpp wasm/statistics/sgd.cpp wasm/statistics/lasso.cpp wasm/statistics/best_subset.cpp
  ${linear}
  wasm/compute/cpu/kernels.cpp wasm/compute/cpu/product.cpp wasm/compute/cpu/cpu_tensors.cpp wasm/learning/layers.cpp wasm/learning/losses.cpp
  wasm/learning/optimiser.cpp wasm/learning/factorization.cpp wasm/learning/score_model.cpp wasm/learning/score_checks.cpp
  PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)

file(GLOB bindings CONFIGURE_DEPENDS wasm/bindings/*.cpp)
foreach(source IN LISTS bindings)
  cmake_path(GET source STEM module)
  if(module STREQUAL "common")
    continue()
  endif()
  add_executable(${module} ${source})
  target_link_libraries(${module} PRIVATE common)
  target_link_options(${module} PRIVATE
    -Oz -flto -msimd128 -fwasm-exceptions -lembind -Wno-version-check
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sFILESYSTEM=0 -sINCOMING_MODULE_JS_API=instantiateWasm
    -sALLOW_MEMORY_GROWTH -sEXPORTED_RUNTIME_METHODS=HEAPU8
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT # no eval, for a strict content security policy
    -sSTACK_SIZE=1MB # Eigen's temporaries overflow the default
    --emit-tsd=${module}.d.ts)
endforeach()

# See wasm/bindings/fused.hpp. Only the memory is linked, so a kernel that wanted more would fail to load.
add_executable(fused wasm/bindings/side/fused.cpp)
target_include_directories(fused PRIVATE wasm)
target_link_libraries(fused PRIVATE xsimd)
target_compile_options(fused PRIVATE -O2 -fPIC -mrelaxed-simd -fvisibility=hidden -fno-lto)
# Not -O2, at which Binaryen would undo the order that `atOnce` keeps.
target_link_options(fused PRIVATE -O1 -sBINARYEN_EXTRA_PASSES=remove-unused-module-elements
  -sSIDE_MODULE=2 -mrelaxed-simd -Wno-version-check)
set_target_properties(fused PROPERTIES SUFFIX .wasm)
set(embedding --embed-dir=${PROJECT_BINARY_DIR} -Wno-c23-extensions)
set_source_files_properties(wasm/bindings/learning.cpp wasm/bindings/transport.cpp
  PROPERTIES COMPILE_OPTIONS "${embedding}" OBJECT_DEPENDS ${PROJECT_BINARY_DIR}/fused.wasm)
foreach(module learning transport)
  add_dependencies(${module} fused)
  target_link_options(${module} PRIVATE -sALLOW_TABLE_GROWTH)
endforeach()

# clang-tidy does not know Emscripten's compiler, so it is told what that one passes to clang.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} --cflags OUTPUT_VARIABLE flags OUTPUT_STRIP_TRAILING_WHITESPACE)
separate_arguments(flags)
optlab_tidy(SOURCES ${bindings} ${PROJECT_SOURCE_DIR}/wasm/bindings/side/fused.cpp FLAGS ${flags} ${embedding})
