// sum     = product {("+" | "-") product}
// product = signed {("*" | "/") signed | power}       a bare power multiplies: 2x
// signed  = ("+" | "-") signed | power
// power   = atom ["^" signed]                         so -x^2 is -(x^2), and 2^x^2 is 2^(x^2)
// atom    = value | "(" sum ")" | "|" sum "|" | function ["^" number] arguments
#include <utility>

#include "core/input_error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "formula/syntax.hpp"
#include "formula/tokens.hpp"

namespace optlab {
namespace {

char closerOf(char opener) {
  switch (opener) {
    case '(': return ')';
    case '[': return ']';
    case '{': return '}';
    default: return '\0';
  }
}

bool isNumber(const Token& token) {
  return token.kind == Token::Kind::Value && token.term.kind == Term::Kind::Number;
}

std::string quoted(char mark) { return "“" + std::string(1, mark) + "”"; }

class Parser {
 public:
  Parser(std::vector<Token> tokens, const std::string& parameter)
      : tokens_(std::move(tokens)), parameter_(parameter) {}

  Syntax run() {
    if (next().kind == Token::Kind::End) fail("Type a formula.", next());
    sum();
    if (next().mark == ',') fail(commaMessage, next());
    if (next().kind != Token::Kind::End) fail("This " + quoted(next().mark) + " closes nothing.", next());
    return std::move(syntax_);
  }

 private:
  static constexpr const char* commaMessage =
      "A comma does not belong here. For decimals use a point, as in 0.5.";

  const Token& next() const { return tokens_[at_]; }

  bool accept(char mark) {
    if (next().mark != mark) return false;
    ++at_;
    return true;
  }

  [[noreturn]] void fail(const std::string& message, const Token& token) const {
    throw InputError(parameter_, message, token.column);
  }

  void emit(Op op) { syntax_.push_back({.kind = Term::Kind::Operator, .op = op}); }

  /// Every cycle of the grammar passes through here, so the stack cannot overflow.
  template <class Rule>
  void nested(Rule rule) {
    if (++depth_ > limits::formulaDepth) {
      fail("A formula can be nested at most " + counted(limits::formulaDepth, "level") + " deep.", next());
    }
    rule();
    --depth_;
  }

  void sum() {
    product();
    while (next().mark == '+' || next().mark == '-') {
      const Op op = tokens_[at_++].mark == '+' ? Op::Add : Op::Subtract;
      product();
      emit(op);
    }
  }

  void product() {
    signedPower();
    while (next().mark == '*' || next().mark == '/' || factorFollows()) {
      const bool divides = accept('/');
      if (!divides) accept('*');
      signedPower();
      emit(divides ? Op::Divide : Op::Multiply);
    }
  }

  /// Whether the next token multiplies with no sign before it.
  bool factorFollows() const {
    const Token& token = next();
    if (isNumber(token)) fail("An operator is missing before this number.", token);
    if (token.mark == '[' && tokens_[at_ - 1].term.kind == Term::Kind::Variable) {
      fail("Variables are not indexed with brackets. Number them from one, as in x1.", token);
    }
    if (token.kind == Token::Kind::Mark)
      return closerOf(token.mark) != '\0' || (token.mark == '|' && !insideBars_);
    return token.kind != Token::Kind::End;
  }

  void signedPower() {
    nested([this] {
      if (accept('+')) {
        signedPower();
      } else if (accept('-')) {
        signedPower();
        emit(Op::Negate);
      } else {
        atom();
        if (!accept('^')) return;
        signedPower();
        emit(Op::Power);
      }
    });
  }

  void atom() {
    const Token& token = next();
    if (token.kind == Token::Kind::End)
      fail("The formula ends too soon: a number or variable should follow.", token);
    ++at_;
    if (token.kind == Token::Kind::Value) {
      syntax_.push_back(token.term);
    } else if (token.kind == Token::Kind::Function) {
      call(token);
    } else if (token.mark == '|') {
      enclosed(token);
      close(token, '|');
      syntax_.push_back({.kind = Term::Kind::Call, .op = Op::Abs, .value = 1, .spelling = "abs"});
    } else if (closerOf(token.mark) != '\0') {
      enclosed(token);
      close(token, closerOf(token.mark));
    } else {
      fail("A number or variable should come before this " + quoted(token.mark) + ".", token);
    }
  }

  void enclosed(const Token& opener) {
    const bool outer = std::exchange(insideBars_, opener.mark == '|');
    sum();
    insideBars_ = outer;
  }

  void close(const Token& opener, char closer) {
    if (accept(closer)) return;
    if (next().mark == ',') fail(commaMessage, next());
    fail("This " + quoted(opener.mark) + " is never closed: a " + quoted(closer) + " is missing.", opener);
  }

  void call(const Token& function) {
    const Token* exponent = nullptr;  // as in cos²x
    if (accept('^')) {
      if (!isNumber(next())) fail("Put the power after the brackets. The inverse of sin is asin.", next());
      exponent = &tokens_[at_++];
    }
    if (closerOf(next().mark) != '\0') {
      bracketedArguments(function);
    } else {
      bareArgument(function);
    }
    syntax_.push_back(function.term);
    if (exponent == nullptr) return;
    syntax_.push_back(exponent->term);
    emit(Op::Power);
  }

  void bracketedArguments(const Token& function) {
    const Token& opener = tokens_[at_++];
    const Op op = function.term.op;
    enclosed(opener);
    if (operandCount(op) == 2) {
      if (!accept(',')) fail(function.term.spelling + " takes two arguments, with a comma between.", next());
      enclosed(opener);
    }
    while ((op == Op::Min || op == Op::Max) && accept(',')) {
      syntax_.push_back(function.term);
      enclosed(opener);
    }
    if (next().mark == ',')
      fail("Too many arguments for " + function.term.spelling + ". For decimals use a point.", next());
    close(opener, closerOf(opener.mark));
  }

  /// As on paper, sin 2x is sin(2x), and sin x cos y is sin(x) cos(y). A root covers one factor: √2 x.
  void bareArgument(const Token& function) {
    const bool startsValue =
        next().kind == Token::Kind::Value || next().kind == Token::Kind::Function || next().mark == '|';
    if (!startsValue || operandCount(function.term.op) == 2) {
      fail(function.term.spelling + " needs its argument in brackets.", function);
    }
    signedPower();
    while (function.term.op != Op::Sqrt && next().kind == Token::Kind::Value && factorFollows()) {
      signedPower();
      emit(Op::Multiply);
    }
    if (function.term.op != Op::Sqrt && (next().mark == '/' || next().mark == '(')) {
      fail("It is unclear where the argument of " + function.term.spelling + " ends. Put it in brackets.",
           function);
    }
  }

  std::vector<Token> tokens_;
  const std::string& parameter_;
  Syntax syntax_;
  std::size_t at_ = 0;
  int depth_ = 0;
  bool insideBars_ = false;
};

}  // namespace

Syntax parse(std::string_view text, const Variables& variables, const std::string& parameter) {
  return Parser(tokenize(text, variables, parameter), parameter).run();
}

}  // namespace optlab
