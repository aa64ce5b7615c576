#include "constrained/files/lines.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <xsimd/xsimd.hpp>

#include "core/text.hpp"
#include "formula/plain_text.hpp"

namespace optlab {

std::size_t findEither(std::string_view text, char one, char other) {
  using Bytes = xsimd::batch<std::int8_t>;
  std::size_t at = 0;
  for (; at + Bytes::size <= text.size(); at += Bytes::size) {
    const Bytes bytes = Bytes::load_unaligned(reinterpret_cast<const std::int8_t*>(&text[at]));
    if (xsimd::any(bytes == Bytes(one) || bytes == Bytes(other))) break;
  }
  while (at < text.size() && text[at] != one && text[at] != other) ++at;
  return at;
}

bool Lines::next() {
  if (rest_.empty()) return false;
  const std::size_t length = findEither(rest_, '\n', '\r');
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
