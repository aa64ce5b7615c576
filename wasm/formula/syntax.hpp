#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formula/operation.hpp"

namespace optlab {

/// A function that a formula may call. Its value is `scale` · op(arguments).
struct NamedFunction {
  std::string_view name;
  Op op;
  double scale = 1;
};

/// One item of a formula as it was typed. A formula is a list of them in postfix order: 2x is 2, x, ×.
struct Term {
  enum class Kind : std::uint8_t { Number, Symbol, Variable, Operator, Call };

  Kind kind = Kind::Number;
  Op op = Op::Constant;
  double value = 0;  // of a Number or Symbol; the scale of a Call
  int variable = 0;
  std::string spelling;  // only ever digits, or a name from our own tables
};

using Syntax = std::vector<Term>;

/// The names that a formula may use for its variables. `spellings[s][i]` is the i-th variable in the s-th
/// way of naming them; a formula keeps to one way.
struct Variables {
  std::vector<std::vector<std::string>> spellings;

  /// x, y, z as far as they go, or x1, x2, …
  static Variables coordinates(int count);
  static Variables named(std::vector<std::string> names);

  int count() const { return static_cast<int>(spellings.front().size()); }
};

/// Throws an InputError for `parameter` that gives the column of the fault.
Syntax parse(std::string_view text, const Variables& variables, const std::string& parameter);

/// The content of a <math> element.
std::string toMathML(const Syntax& syntax);

}  // namespace optlab
