#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formula/syntax.hpp"

namespace optlab {

struct Token {
  enum class Kind : std::uint8_t { Value, Function, Mark, End };

  Kind kind = Kind::End;
  int column = 0;
  char mark = 0;  // one of + - * / ^ ( ) [ ] { } | ,
  Term term;      // of a Value or Function
};

/// Splits a formula into tokens, the last of them End. Every way of typing a thing gives the same tokens:
/// x² and x**2 are both x ^ 2.
std::vector<Token> tokenize(std::string_view text, const Variables& variables, const std::string& parameter);

}  // namespace optlab
