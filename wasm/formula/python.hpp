#pragma once

#include "formula/syntax.hpp"

namespace optlab {

/// An expression on NumPy's interface, imported as np. `names[i]` is written for variable i.
std::string toPython(const Syntax& syntax, const std::vector<std::string>& names);

/// A literal that gives the same double.
std::string pythonNumber(double value);

/// A literal that holds any text, as text.
std::string pythonString(std::string_view words);

}  // namespace optlab
