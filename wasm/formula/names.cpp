#include "formula/names.hpp"

#include <algorithm>
#include <set>

#include "core/input_error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "formula/plain_text.hpp"
#include "formula/tokens.hpp"

namespace optlab {
namespace {

using Names = std::vector<std::string>;

struct Use {
  std::string word;
  char next;  // the first character after it that is not a space

  auto operator<=>(const Use&) const = default;
};

std::vector<Use> usesIn(const std::string& plain) {
  std::set<Use> uses;
  const auto at = [&](std::size_t k) { return k < plain.size() ? plain[k] : '\0'; };
  for (std::size_t k = 0; k < plain.size();) {
    const bool isExponent = k > 0 && (isDigit(at(k - 1)) || at(k - 1) == '.') &&
                            (at(k) == 'e' || at(k) == 'E') &&
                            isDigit(at(k + (at(k + 1) == '-' || at(k + 1) == '+' ? 2 : 1)));
    std::string word(isExponent ? "" : leadingWord(std::string_view(plain).substr(k)));
    k += std::max<std::size_t>(word.size(), 1);
    if (word.empty()) continue;
    std::erase(word, '_');
    uses.insert({word, at(plain.find_first_not_of(' ', k))});
  }
  std::vector<Use> sorted(uses.begin(), uses.end());
  std::ranges::stable_sort(sorted, {}, [](const Use& use) { return use.word.size(); });
  return sorted;
}

/// Without the End; empty if the word is not made of known names.
std::vector<Token> piecesOf(const std::string& word, const std::vector<std::string>& names) {
  try {
    std::vector<Token> tokens = tokenize(word, Variables::named(names), "");
    tokens.pop_back();
    return tokens;
  } catch (const InputError&) {
    return {};
  }
}

bool isVariable(const Token& token) { return token.term.kind == Term::Kind::Variable; }

/// The variables that a new word stands for. A column of one letter, or else x, y or z, may come only in a
/// product.
Names factorsOf(const Use& use, Names offered, const Names& known, const std::string& parameter) {
  const auto& [word, next] = use;
  for (const std::string& name : known.empty() ? Names{"x", "y", "z"} : known) {
    if (name.size() == 1 && !std::ranges::contains(offered, name)) offered.push_back(name);
  }
  const bool isCalled = next == '(' || next == '[';
  std::vector<Token> pieces = piecesOf(word, offered);
  if (!pieces.empty() && ((isCalled && pieces.back().kind == Token::Kind::Function) ||
                          (next == '^' && pieces.back().term.spelling == "e")))
    pieces.pop_back();
  Names factors;
  for (const Token& piece : pieces) {
    if (isVariable(piece)) factors.push_back(piece.term.spelling);
  }
  if (!pieces.empty() && factors.size() == pieces.size()) return factors;
  if (factors.size() + 1 == pieces.size() && isVariable(pieces.back()) &&
      std::ranges::none_of(pieces, [](const Token& piece) { return piece.term.spelling == "e"; }))
    throw InputError(
        parameter,
        inQuotes(word) + " could be one name or two. Put in brackets or a *, or rename the variable.");

  const std::string last(1, word.back());
  if (word.size() > 1 && word.find_first_not_of("0123456789", 1) == word.size() - 1) {
    if (std::ranges::contains(known, last)) return {word.substr(0, word.size() - 1), last};  // b1x
    if (last == "e" && next == '^') return {word.substr(0, word.size() - 1)};                // ae^x
  }
  if (isCalled && word.size() > 1 && !isDigit(word.back()))
    throw InputError(
        parameter,
        inQuotes(word) + " is not a known function. If it is a variable, put * before the bracket.");
  if (std::ranges::contains(Names{"and", "or", "over", "for", "with", "if", "wrt"}, word))
    throw InputError(parameter, inQuotes(word) +
                                    " has no meaning here. State the objective, and then constraints that "
                                    "must all hold, one to a line.");
  return {word};
}

auto naturalOrder(const std::string& name) {
  const std::size_t stem = name.find_last_not_of("0123456789") + 1;
  return std::tuple(name.substr(0, stem), name.size(), name);
}

}  // namespace

std::vector<std::string> variablesIn(std::string_view formulas, const std::vector<std::string>& known,
                                     const std::string& parameter) {
  Names names;
  const std::vector<Use> uses = usesIn(PlainText(formulas).bytes);
  for (const Use& use : uses) {
    if (std::ssize(names) > limits::nonlinearVariables)
      throw InputError(parameter, "A problem that is not linear can have at most " +
                                      counted(limits::nonlinearVariables, "variable") + ".");
    const bool isBuiltIn = piecesOf(use.word, {}).size() == 1;
    const bool isColumn = std::ranges::contains(known, use.word) &&
                          !(isBuiltIn && use.word != "e" && std::ranges::contains(uses, Use{use.word, '('}));
    if (use.word == "e" && use.next != '^' && !isColumn)
      throw InputError(parameter,
                       "“e” could be a variable or Euler's number. Rename the variable, or write exp(1).");
    if (std::ranges::contains(names, use.word) || (isBuiltIn && !isColumn)) continue;
    for (const std::string& name : isColumn ? Names{use.word} : factorsOf(use, names, known, parameter)) {
      if (!std::ranges::contains(names, name)) names.push_back(name);
    }
  }
  std::ranges::sort(names, {}, naturalOrder);
  return names;
}

}  // namespace optlab
