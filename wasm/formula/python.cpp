#include "formula/python.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>

namespace optlab {
namespace {

enum class Binding : std::uint8_t { Sum, Product, Signed, Power, Atom };

struct Piece {
  std::string code;
  Binding binding = Binding::Atom;

  std::string atLeast(Binding least) const { return binding < least ? "(" + code + ")" : code; }
};

std::string functionFor(const Term& term) {
  switch (term.op) {
    case Op::Asin: return "np.arcsin";
    case Op::Acos: return "np.arccos";
    case Op::Atan: return "np.arctan";
    case Op::Min: return "np.minimum";
    case Op::Max: return "np.maximum";
    case Op::Power: return "np.power";
    case Op::Sigmoid: return "expit";
    default: return "np." + (term.spelling == "ln" ? "log" : term.spelling);
  }
}

Piece operation(Op op, const Piece& a, const Piece& b) {
  switch (op) {
    case Op::Negate: return {"-" + a.atLeast(Binding::Power), Binding::Signed};
    case Op::Add: return {a.code + " + " + b.atLeast(Binding::Product), Binding::Sum};
    case Op::Subtract: return {a.code + " - " + b.atLeast(Binding::Product), Binding::Sum};
    case Op::Power: return {a.atLeast(Binding::Atom) + "**" + b.atLeast(Binding::Power), Binding::Power};
    default:
      return {a.atLeast(Binding::Product) + (op == Op::Divide ? " / " : " * ") + b.atLeast(Binding::Power),
              Binding::Product};
  }
}

}  // namespace

std::string toPython(const Syntax& syntax, const std::vector<std::string>& names) {
  std::vector<Piece> stack;
  for (const Term& term : syntax) {
    if (operandCount(term.op) == 0) {
      stack.push_back({term.kind == Term::Kind::Variable ? names[term.variable]
                       : term.kind == Term::Kind::Number ? pythonNumber(term.value)
                       : term.spelling == "e"            ? "np.e"
                                                         : "np.pi"});
      continue;
    }
    const Piece last = stack.back();
    const bool isBinary = operandCount(term.op) == 2;
    if (isBinary) stack.pop_back();
    stack.back() =
        term.kind == Term::Kind::Call
            ? Piece{functionFor(term) + "(" + stack.back().code + (isBinary ? ", " + last.code : "") + ")"}
            : operation(term.op, stack.back(), last);
  }
  return stack.back().code;
}

std::string pythonNumber(double value) {
  if (!std::isfinite(value)) return std::isnan(value) ? "np.nan" : value > 0 ? "np.inf" : "-np.inf";
  std::array<char, 32> digits{};
  for (const int count : {15, 17}) {
    static_cast<void>(std::snprintf(digits.data(), digits.size(), "%.*g", count, value));
    if (std::strtod(digits.data(), nullptr) == value) break;
  }
  return digits.data();
}

std::string pythonString(std::string_view words) {
  std::string literal = "\"";
  for (const char c : words) {
    if (c == '"' || c == '\\') literal += '\\';
    literal += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return literal + '"';
}

}  // namespace optlab
