# The `tidy` target runs clang-tidy on each source that has changed, or whose headers have.
function(optlab_tidy)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "SOURCES;FLAGS")
  if(NOT OPTLAB_CLANG_TIDY)
    return()
  endif()
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
    string(MAKE_C_IDENTIFIER ${name} id)
    set(stamp ${PROJECT_BINARY_DIR}/${id}.tidy)
    add_custom_command(
      OUTPUT ${stamp}
      COMMAND ${OPTLAB_CLANG_TIDY} --quiet ${source} -- -std=c++${CMAKE_CXX_STANDARD} -I${PROJECT_SOURCE_DIR}/wasm ${arg_FLAGS}
              -Wall -Wextra -Wno-missing-field-initializers
              "-isystem$<TARGET_PROPERTY:Eigen3::Eigen,INTERFACE_INCLUDE_DIRECTORIES>"
              "-isystem$<TARGET_PROPERTY:xsimd,INTERFACE_INCLUDE_DIRECTORIES>"
              -Wp,-dependency-file,${stamp}.d,-MT,${stamp}
      COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
      DEPENDS ${source} ${PROJECT_SOURCE_DIR}/.clang-tidy
      DEPFILE ${stamp}.d
      COMMENT "clang-tidy ${name}"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND stamps ${stamp})
  endforeach()
  add_custom_target(tidy DEPENDS ${stamps})
endfunction()
