#include "constrained/files/lines.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>

#include "core/text.hpp"
#include "formula/plain_text.hpp"

namespace optlab {

bool Lines::next() {
  if (rest_.empty()) return false;
  std::size_t length = 0;
  while (length < rest_.size() && rest_[length] != '\n' && rest_[length] != '\r') ++length;
  text_ = rest_.substr(0, length);
  rest_.remove_prefix(length);
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
  ++number_;
  return true;
}

LineError::LineError(int line, const std::string& message)
    : InputError("model", "Line " + text(line, 10) + ": " + message), line(line) {}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  return text;
}

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  const auto lowered = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
  return std::ranges::any_of(words, [&](auto other) { return std::ranges::equal(word, other, {}, lowered); });
}

std::size_t readNumber(std::string_view text, double& value) {
  if (text.empty() || !(isDigit(text[0]) || text[0] == '.')) return 0;
  const char* start = std::to_address(text.begin());
  return fast_float::from_chars(start, start + text.size(), value).ptr - start;
}

}  // namespace optlab
