#include "formula/plain_text.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace optlab {
namespace {

constexpr auto plainSpellings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"**", "^"},     {"−", "-"},      {"–", "-"},      {"×", "*"},      {"·", "*"},      {"⋅", "*"},
    {"∗", "*"},      {"÷", "/"},      {"π", " pi "},   {"√", " sqrt "}, {"½", " 0.5 "},  {"¼", " 0.25 "},
    {"¾", " 0.75 "}, {"\u00A0", " "}, {"\u2009", " "}, {"\u202F", " "}, {"\u200B", ""},  {"\uFEFF", ""},
    {"₀", "0"},      {"₁", "1"},      {"₂", "2"},      {"₃", "3"},      {"₄", "4"},      {"₅", "5"},
    {"₆", "6"},      {"₇", "7"},      {"₈", "8"},      {"₉", "9"},      {"numpy.", " "}, {"jnp.", " "},
    {"np.", " "},    {"math.", " "},  {"Math.", " "},  {"torch.", " "}, {"≤", "<="},     {"≥", ">="},
    {"⩽", "<="},     {"⩾", ">="},     {"≦", "<="},     {"≧", ">="},     {"\u00B5", "μ"},
});

constexpr auto superscripts = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"⁰", "0"},
    {"¹", "1"},
    {"²", "2"},
    {"³", "3"},
    {"⁴", "4"},
    {"⁵", "5"},
    {"⁶", "6"},
    {"⁷", "7"},
    {"⁸", "8"},
    {"⁹", "9"},
    {"⁻", "-"},
});

}  // namespace

int characterCount(std::string_view text) {
  return static_cast<int>(text.size() - std::ranges::count_if(text, continuesCharacter));
}

std::string_view leadingWord(std::string_view text) {
  const bool isGreek = text.substr(0, 2) >= "α" && text.substr(0, 2) <= "ω";
  if (!isGreek && (text.empty() || !isLetter(text[0]))) return {};
  const auto goesOn = [=](char c) { return isDigit(c) || c == '_' || (!isGreek && isLetter(c)); };
  return {text.begin(), std::find_if_not(text.begin() + (isGreek ? 2 : 1), text.end(), goesOn)};
}

PlainText::PlainText(std::string_view text) {
  int column = 1;
  bool raised = false;
  const auto append = [&](std::string_view plain) {
    bytes += plain;
    columns.resize(bytes.size(), column);
  };
  while (!text.empty()) {
    const auto matches = [&](const auto& entry) { return text.starts_with(entry.first); };
    const auto raisedForm = std::ranges::find_if(superscripts, matches);
    const auto plainForm = std::ranges::find_if(plainSpellings, matches);
    const bool wasRaised = std::exchange(raised, raisedForm != superscripts.end());
    if (raised != wasRaised) append(raised ? "^" : " ");
    std::pair form(text.substr(0, 1), text.substr(0, 1));
    if (plainForm != plainSpellings.end()) form = *plainForm;
    if (raised) form = *raisedForm;
    append(form.second);
    column += characterCount(form.first);
    text.remove_prefix(form.first.size());
  }
  columns.push_back(column);
}

}  // namespace optlab
