#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace optlab {

inline bool isDigit(char c) { return c >= '0' && c <= '9'; }
inline bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
inline bool isAscii(char byte) { return static_cast<unsigned char>(byte) < 0x80U; }
inline bool continuesCharacter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

int characterCount(std::string_view text);

/// Typed mathematics in ASCII as far as it has such a form, with the column that each byte came from.
struct PlainText {
  explicit PlainText(std::string_view text);

  std::string bytes;
  std::vector<int> columns;
};

}  // namespace optlab
