#pragma once

#include <string>

#include "core/linear_algebra.hpp"

namespace optlab {

/// Numbers for messages. (std::format would add 115 kB to each wasm module.)
std::string text(double value, int digits = 4);
std::string text(const Vector& point);

/// "1 step", "5,000 steps".
std::string counted(int count, const std::string& noun);

}  // namespace optlab
