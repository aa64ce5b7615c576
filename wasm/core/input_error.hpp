#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace optlab {

/// Input that cannot be used. `column` counts characters from 1, and is 0 where it does not apply.
struct InputError : std::runtime_error {
  InputError(std::string parameter, const std::string& message, int column = 0)
      : std::runtime_error(message), parameter(std::move(parameter)), column(column) {}

  std::string parameter;
  int column;
};

}  // namespace optlab
