find_package(Catch2 3 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)

file(GLOB tests CONFIGURE_DEPENDS tests/native/*.cpp)
add_executable(optlab-tests ${tests})
target_link_libraries(optlab-tests PRIVATE optlab Catch2::Catch2WithMain nlohmann_json::nlohmann_json)
target_compile_definitions(optlab-tests PRIVATE OPTLAB_REFERENCE="${PROJECT_SOURCE_DIR}/tests/reference")
target_precompile_headers(optlab-tests PRIVATE <Eigen/Core> <catch2/catch_test_macros.hpp> <nlohmann/json.hpp>)

if(OPTLAB_SANITIZE)
  add_test(NAME optlab COMMAND optlab-tests "~[heavy]") # millions of draws, too slow at -O0
else()
  add_test(NAME optlab COMMAND optlab-tests)
endif()

optlab_tidy(SOURCES ${sources} ${tests} ${PROJECT_SOURCE_DIR}/tests/fuzz/parsers.cpp FLAGS -DOPTLAB_REFERENCE="")
