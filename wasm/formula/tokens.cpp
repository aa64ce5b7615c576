#include "formula/tokens.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numbers>
#include <utility>

#include "core/input_error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "formula/plain_text.hpp"

namespace optlab {
namespace {

constexpr auto functions = std::to_array<NamedFunction>({
    {"sin", Op::Sin},
    {"cos", Op::Cos},
    {"tan", Op::Tan},
    {"asin", Op::Asin},
    {"acos", Op::Acos},
    {"atan", Op::Atan},
    {"arcsin", Op::Asin},
    {"arccos", Op::Acos},
    {"arctan", Op::Atan},
    {"sinh", Op::Sinh},
    {"cosh", Op::Cosh},
    {"tanh", Op::Tanh},
    {"exp", Op::Exp},
    {"log", Op::Log},
    {"ln", Op::Log},
    {"log2", Op::Log, std::numbers::log2e},
    {"log10", Op::Log, std::numbers::log10e},
    {"sqrt", Op::Sqrt},
    {"abs", Op::Abs},
    {"sign", Op::Sign},
    {"sigmoid", Op::Sigmoid},
    {"min", Op::Min},
    {"max", Op::Max},
    {"minimum", Op::Min},
    {"maximum", Op::Max},
    {"pow", Op::Power},
    {"power", Op::Power},
});

class Lexer {
 public:
  Lexer(std::string_view text, const Variables& variables, const std::string& parameter)
      : plain_(text), variables_(variables), parameter_(parameter) {}

  std::vector<Token> run() {
    skipDefinition();
    while (at_ < plain_.bytes.size()) {
      const char c = peek();
      if (isSpace(c)) {
        ++at_;
      } else if (isDigit(c) || (c == '.' && isDigit(peek(1)))) {
        readNumber();
      } else if (!nextWord().empty()) {
        readWord();
      } else {
        readMark();
      }
    }
    tokens_.push_back({.column = plain_.columns.back()});
    return std::move(tokens_);
  }

 private:
  char peek(std::size_t ahead = 0) const {
    return at_ + ahead < plain_.bytes.size() ? plain_.bytes[at_ + ahead] : '\0';
  }
  std::string_view nextWord() const { return leadingWord(std::string_view(plain_.bytes).substr(at_)); }
  std::string since(std::size_t start) const { return plain_.bytes.substr(start, at_ - start); }

  template <class Predicate>
  void skip(Predicate matches) {
    while (at_ < plain_.bytes.size() && matches(peek())) ++at_;
  }

  [[noreturn]] void fail(const std::string& message, std::size_t at) const {
    throw InputError(parameter_, message, plain_.columns[at]);
  }

  /// Passes over a leading "f(x, y) =".
  void skipDefinition() {
    skip(isSpace);
    if (!isLetter(peek()) || peek(1) != '(') return;
    const std::size_t start = at_;
    at_ += 2;
    skip([](char c) { return isLetter(c) || isDigit(c) || isSpace(c) || c == ',' || c == '_'; });
    const bool closed = peek() == ')';
    ++at_;
    skip(isSpace);
    at_ = closed && peek() == '=' ? at_ + 1 : start;
  }

  void readNumber() {
    const std::size_t start = at_;
    skip(isDigit);
    if (peek() == '.') ++at_;
    skip(isDigit);
    const std::size_t signLength = peek(1) == '-' || peek(1) == '+' ? 1 : 0;
    if ((peek() == 'e' || peek() == 'E') && isDigit(peek(1 + signLength))) {
      at_ += 1 + signLength;
      skip(isDigit);
    }
    const std::string digits = since(start);
    const double value = std::strtod(digits.c_str(), nullptr);
    if (std::isinf(value)) fail("This number is too large.", start);
    tokens_.push_back({.kind = Token::Kind::Value,
                       .column = plain_.columns[start],
                       .term = {.value = value, .spelling = digits}});
  }

  void readMark() {
    const std::size_t start = at_++;
    const char mark = plain_.bytes[start];
    if (!std::string_view("+-*/^()[]{}|,").contains(mark)) {
      skip(continuesCharacter);
      if (mark == '=') fail("Type a formula here, not an equation.", start);
      if (mark == '\\') fail("Type the formula without TeX commands, as in sqrt(x)/2.", start);
      fail("“" + since(start) + "” has no meaning in a formula.", start);
    }
    tokens_.push_back({.kind = Token::Kind::Mark, .column = plain_.columns[start], .mark = mark});
  }

  /// A word is one name or several run together, as in "xy" or "xsin"; the longest name that fits is taken.
  void readWord() {
    const std::size_t start = at_;
    at_ += nextWord().size();
    std::string word = since(start);
    if (word.ends_with('_')) fail("Type a subscript without brackets, as in x1 or x_1.", at_ - 1);
    std::erase(word, '_');
    for (std::string_view rest = word; !rest.empty();) {
      const auto [term, length] = longestName(rest, start);
      if (length == 0)
        fail("“" + since(start).substr(0, 30) + "” is not known here. " + variablesHint(), start);
      const auto kind = term.kind == Term::Kind::Call ? Token::Kind::Function : Token::Kind::Value;
      tokens_.push_back(
          {.kind = kind, .column = plain_.columns[start + word.size() - rest.size()], .term = term});
      rest.remove_prefix(length);
    }
  }

  std::pair<Term, std::size_t> longestName(std::string_view word, std::size_t start) {
    Term best;
    std::size_t length = 0;
    const auto offer = [&](std::string_view name, Term term) {
      if (name.size() <= length || !word.starts_with(name)) return false;
      best = std::move(term);
      if (best.spelling.empty()) best.spelling = name;
      length = name.size();
      return true;
    };
    const std::vector<std::string>* naming = nullptr;
    for (const auto& names : variables_.spellings) {
      for (int i = 0; i < variables_.count(); ++i) {
        if (offer(names[i], {.kind = Term::Kind::Variable, .variable = i})) naming = &names;
      }
    }
    offer("pi", {.kind = Term::Kind::Symbol, .value = std::numbers::pi, .spelling = "π"});
    offer("e", {.kind = Term::Kind::Symbol, .value = std::numbers::e});
    for (const auto& [name, op, scale] : functions)
      offer(name, {.kind = Term::Kind::Call, .op = op, .value = scale});

    if (best.kind == Term::Kind::Variable) {
      // "x2 + y" is more likely a lost power than the second variable twice.
      if (naming_ != nullptr && naming_ != naming) {
        fail("Name the variables x, y or x1, x2, not both ways. For a power, type x^2.", start);
      }
      naming_ = naming;
    }
    return {best, length};
  }

  std::string variablesHint() const {
    const auto& names = variables_.spellings.front();
    if (names.empty()) return "Use numbers only.";
    if (names.size() == 1) return "The variable is " + names.front() + ".";
    if (names.size() > 3) return "The variables are " + names.front() + " to " + names.back() + ".";
    return "The variables are " + names[0] + (names.size() == 3 ? ", " + names[1] : "") + " and " +
           names.back() + ".";
  }

  PlainText plain_;
  const Variables& variables_;
  const std::string& parameter_;
  const std::vector<std::string>* naming_ = nullptr;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
};

}  // namespace

Variables Variables::coordinates(int count) {
  std::vector<std::string> numbered(count);
  for (int i = 0; i < count; ++i) numbered[i] = "x" + text(i + 1, 10);
  std::vector<std::string> lettered{"x", "y", "z"};
  if (count > 3) return {.spellings = {numbered}};
  lettered.resize(count);
  return {.spellings = {lettered, numbered}};
}

Variables Variables::named(std::vector<std::string> names) { return {.spellings = {std::move(names)}}; }

std::vector<Token> tokenize(std::string_view text, const Variables& variables, const std::string& parameter) {
  if (characterCount(text) > limits::formulaLength) {
    throw InputError(parameter,
                     "A formula can have at most " + counted(limits::formulaLength, "character") + ".",
                     limits::formulaLength + 1);
  }
  return Lexer(text, variables, parameter).run();
}

}  // namespace optlab
