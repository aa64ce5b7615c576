#include <utility>

#include "formula/plain_text.hpp"
#include "formula/syntax.hpp"

namespace optlab {
namespace {

/// How tightly a piece holds together; a looser one gets brackets inside a tighter one.
enum class Binding : std::uint8_t { Sum, Signed, Product, Fraction, Power, Call, Atom };

struct Piece {
  std::string markup;  // a run of elements
  Binding binding = Binding::Atom;
  bool startsWithDigit = false;
  bool startsWithWord = false;
};

std::string element(const std::string& name, const std::string& content) {
  return "<" + name + ">" + content + "</" + name + ">";
}

std::string row(const Piece& piece) { return element("mrow", piece.markup); }

std::string fenced(const std::string& content, const std::string& open = "(",
                   const std::string& close = ")") {
  return element("mrow", element("mo", open) + element("mrow", content) + element("mo", close));
}

Piece atLeast(Binding binding, Piece piece) {
  return piece.binding < binding ? Piece{.markup = fenced(piece.markup)} : std::move(piece);
}

Piece number(const std::string& digits) {
  const auto e = digits.find_first_of("eE");
  if (e == std::string::npos) return {.markup = element("mn", digits), .startsWithDigit = true};
  const std::string exponent = digits[e + 1] == '-' ? "−" + digits.substr(e + 2) : digits.substr(e + 1);
  return {.markup = element("mn", digits.substr(0, e)) + "<mo>×</mo>" +
                    element("msup", "<mn>10</mn>" + element("mn", exponent)),
          .binding = Binding::Product,
          .startsWithDigit = true};
}

/// x1 and log10 get a subscript.
std::string name(const std::string& spelling) {
  const auto digits = spelling.find_first_of("0123456789");
  if (digits == std::string::npos) return element("mi", spelling);
  return element("msub", element("mi", spelling.substr(0, digits)) + element("mn", spelling.substr(digits)));
}

Piece call(const Term& term, const std::string& arguments) {
  if (term.op == Op::Sqrt) return {.markup = element("msqrt", arguments), .binding = Binding::Power};
  if (term.op == Op::Abs) return {.markup = fenced(arguments, "|", "|")};
  return {.markup = name(term.spelling) + fenced(arguments), .binding = Binding::Call};
}

Piece binary(Op op, Piece a, Piece b) {
  switch (op) {
    case Op::Divide:
      return {
          .markup = element("mfrac", row(a) + row(b)), .binding = Binding::Fraction, .startsWithDigit = true};
    case Op::Power:
      a = atLeast(Binding::Call, std::move(a));
      return {.markup = element("msup", row(a) + row(b)),
              .binding = Binding::Power,
              .startsWithDigit = a.startsWithDigit};
    case Op::Multiply:
      a = atLeast(Binding::Signed, std::move(a));
      b = atLeast(Binding::Product, std::move(b));
      a.markup +=
          (b.startsWithDigit || b.startsWithWord ? "<mo>⋅</mo>" : R"(<mspace width="0.15em"></mspace>)") +
          b.markup;
      a.binding = std::min(a.binding, Binding::Product);
      return a;
    default:
      a.markup +=
          (op == Op::Add ? "<mo>+</mo>" : "<mo>−</mo>") + atLeast(Binding::Product, std::move(b)).markup;
      a.binding = Binding::Sum;
      return a;
  }
}

}  // namespace

std::string toMathML(const Syntax& syntax) {
  std::vector<Piece> stack;
  for (const Term& term : syntax) {
    if (operandCount(term.op) == 0) {
      stack.push_back(term.kind == Term::Kind::Number
                          ? number(term.spelling)
                          : Piece{.markup = name(term.spelling),
                                  .startsWithWord = term.kind == Term::Kind::Variable &&
                                                    term.spelling.size() > 1 && isLetter(term.spelling[1])});
    } else if (term.op == Op::Negate) {
      stack.back() = {.markup = "<mo>−</mo>" + atLeast(Binding::Product, std::move(stack.back())).markup,
                      .binding = Binding::Signed};
    } else if (operandCount(term.op) == 1) {
      stack.back() = call(term, stack.back().markup);
    } else {
      Piece b = std::move(stack.back());
      stack.pop_back();
      Piece& a = stack.back();
      const bool isCall = term.kind == Term::Kind::Call && term.op != Op::Power;
      a = isCall ? call(term, row(a) + "<mo>,</mo>" + row(b)) : binary(term.op, std::move(a), std::move(b));
    }
  }
  return row(stack.back());
}

}  // namespace optlab
