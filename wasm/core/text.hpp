#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/linear_algebra.hpp"

namespace optlab {

/// In UTF-8.
inline bool continuesCharacter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

/// Numbers for messages. (std::format would add 115 kB to each wasm module.)
std::string text(double value, int digits = 4);
std::string text(const Vector& point);

/// "1 step", "5,000 steps".
std::string counted(int count, const std::string& noun);

/// A user's text in quotation marks, cut short if it is long.
std::string inQuotes(std::string_view words);

/// "a", "a and b", "a, b, c, d and 7 more".
std::string listed(const std::vector<std::string>& items);

}  // namespace optlab
