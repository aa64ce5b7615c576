cmake_minimum_required(VERSION 3.25)
project(optlab LANGUAGES CXX)

option(OPTLAB_SANITIZE "Build under the address and undefined-behaviour sanitizers" OFF)
set(OPTLAB_CLANG_TIDY "" CACHE FILEPATH "The clang-tidy for the `tidy` target")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Eigen3 5 REQUIRED NO_MODULE)
find_package(xsimd REQUIRED)

# No fused multiply-add, so that every build rounds alike.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
if(EMSCRIPTEN)
  add_compile_options(-Oz -flto -DNDEBUG -msimd128 -fwasm-exceptions)
elseif(OPTLAB_SANITIZE)
  add_compile_options(-O0 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
elseif(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS wasm/*.cpp)
list(FILTER sources EXCLUDE REGEX "/wasm/bindings/")
add_library(optlab STATIC ${sources})
target_include_directories(optlab PUBLIC wasm)
target_link_libraries(optlab PUBLIC Eigen3::Eigen xsimd)
target_precompile_headers(optlab PRIVATE <Eigen/Core> <algorithm> <map> <memory> <optional> <span> <string>)

include(cmake/tidy.cmake)
if(EMSCRIPTEN)
  include(cmake/modules.cmake)
else()
  enable_testing()
  include(cmake/tests.cmake)
endif()
