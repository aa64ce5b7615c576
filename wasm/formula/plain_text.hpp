#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/text.hpp"

namespace optlab {

inline bool isDigit(char c) { return c >= '0' && c <= '9'; }
inline bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
inline bool isAscii(char byte) { return static_cast<unsigned char>(byte) < 0x80U; }

int characterCount(std::string_view text);

/// The word that `text` begins with, if any: a Latin letter and then letters, digits and underscores, or a
/// small Greek letter and its subscript.
std::string_view leadingWord(std::string_view text);

/// Typed mathematics in ASCII as far as it has such a form, with the column that each byte came from.
struct PlainText {
  explicit PlainText(std::string_view text);

  std::string bytes;
  std::vector<int> columns;
};

}  // namespace optlab
