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
    if (!isLetter(at(k)) || isExponent) {
      ++k;
      continue;
    }
    std::string word;
    for (; isLetter(at(k)) || isDigit(at(k)) || at(k) == '_'; ++k) word += at(k);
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

auto naturalOrder(const std::string& name) {
  const std::size_t stem = name.find_last_not_of("0123456789") + 1;
  return std::tuple(name.substr(0, stem), name.size(), name);
}

}  // namespace

std::vector<std::string> variablesIn(std::string_view formulas, const std::vector<std::string>& known,
                                     const std::string& parameter) {
  std::vector<std::string> names;
  const auto has = [](const auto& list, const std::string& word) {
    return std::ranges::find(list, word) != list.end();
  };
  const auto fail = [&](const std::string& word, const std::string& reason) {
    throw InputError(parameter, inQuotes(word) + reason);
  };
  const std::vector<Use> uses = usesIn(PlainText(formulas).bytes);
  for (const auto& [word, next] : uses) {
    if (std::ssize(names) > limits::nonlinearVariables)
      throw InputError(parameter, "A problem that is not linear can have at most " +
                                      counted(limits::nonlinearVariables, "variable") + ".");
    const bool isCalled = next == '(' || next == '[';
    const bool isBuiltIn = piecesOf(word, {}).size() == 1;
    if (isBuiltIn && has(known, word) && word != "e" &&
        std::ranges::any_of(uses, [&](const Use& use) { return use.word == word && use.next == '('; }))
      continue;
    if (word == "e" && next != '^' && !has(known, word))
      fail(word, " could be a variable or Euler's number. Rename the variable, or write exp(1).");
    if (has(names, word) || (isBuiltIn && !has(known, word))) continue;

    // A column of one letter may come only within a product, as x does in bx.
    std::vector<std::string> offered = names;
    std::ranges::copy_if(known, std::back_inserter(offered),
                         [&](const std::string& name) { return name.size() == 1 && !has(names, name); });
    const std::vector<Token> pieces = has(known, word) ? std::vector<Token>() : piecesOf(word, offered);
    const bool endsInCall = !pieces.empty() && ((isCalled && pieces.back().kind == Token::Kind::Function) ||
                                                (next == '^' && pieces.back().term.spelling == "e"));
    if (!pieces.empty() && std::all_of(pieces.begin(), pieces.end() - (endsInCall ? 1 : 0), isVariable)) {
      for (const Token& piece : pieces) {
        if (isVariable(piece) && !has(names, piece.term.spelling)) names.push_back(piece.term.spelling);
      }
      continue;
    }
    const std::string last(1, word.back());
    if (word.size() > 1 && word.find_first_not_of("0123456789", 1) == word.size() - 1 && has(known, last) &&
        !has(known, word)) {
      for (const std::string& name : {word.substr(0, word.size() - 1), last}) {  // b1x
        if (!has(names, name)) names.push_back(name);
      }
      continue;
    }
    if (pieces.size() == 2 && (pieces[0].kind == Token::Kind::Function || pieces[0].term.spelling == "π") &&
        isVariable(pieces[1]))
      fail(word, " could be one name or two. Put in brackets or a *, or rename the variable.");
    if (isCalled && word.size() > 1 && !isDigit(word.back()) && !has(known, word))
      fail(word, " is not a known function. If it is a variable, put * before the bracket.");
    names.push_back(word);
  }
  std::ranges::sort(names, {}, naturalOrder);
  return names;
}

}  // namespace optlab
