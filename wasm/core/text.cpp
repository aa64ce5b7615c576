#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

namespace optlab {

std::string text(double value, int digits) {
  std::array<char, 32> buffer{};
  std::snprintf(buffer.data(), buffer.size(), "%.*g", digits, value + 0.0);  // -0 + 0 is 0
  std::string result = buffer.data();
  if (const auto at = result.find("e+"); at != std::string::npos) result.erase(at + 1, 1);
  for (const std::string padded : {"e0", "e-0"}) {
    if (const auto at = result.find(padded); at != std::string::npos) result.erase(at + padded.size() - 1, 1);
  }
  return result.starts_with('-') ? "−" + result.substr(1) : result;
}

std::string text(const Vector& point) {
  const Index shown = std::min<Index>(point.size(), 4);
  std::string result = "(";
  for (Index i = 0; i < shown; ++i) result += (i > 0 ? ", " : "") + text(point[i]);
  return result + (shown < point.size() ? ", …)" : ")");
}

std::string counted(int count, const std::string& noun) {
  std::string digits = text(count, 10);
  for (auto end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits + " " + noun + (count == 1 ? "" : "s");
}

std::string inQuotes(std::string_view words) {
  std::size_t length = std::min<std::size_t>(words.size(), 40);
  while (length < words.size() && continuesCharacter(words[length])) ++length;
  return "“" + std::string(words.substr(0, length)) + (length < words.size() ? "…”" : "”");
}

std::string listed(const std::vector<std::string>& items) {
  const std::size_t shown = items.size() > 5 ? 4 : items.size();
  std::string result;
  for (std::size_t i = 0; i < shown; ++i)
    result += (i == 0 ? "" : i + 1 == items.size() ? " and " : ", ") + items[i];
  return shown < items.size()
             ? result + " and " + text(static_cast<double>(items.size() - shown), 10) + " more"
             : result;
}

}  // namespace optlab
