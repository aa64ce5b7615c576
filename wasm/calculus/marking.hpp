#pragma once

#include <string>

#include "formula/formula.hpp"

namespace optlab {

struct Mark {
  bool isRight = false;
  std::string feedback;
};

/// Compares a student's answer with `expected`, or with its derivative in variable `derivative` if that is
/// not negative. Three significant digits are enough. Formulas are compared at points where `expected` is
/// defined.
Mark markAnswer(const Formula& answer, const Formula& expected, int derivative = -1);

}  // namespace optlab
