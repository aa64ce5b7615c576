#pragma once

#include <string>
#include <vector>

#include "formula/graph.hpp"

namespace optlab {

/// A program as WGSL. Nothing typed reaches it: names are numbered, and constants come in a buffer, which
/// also spares the compiler values that it would refuse, such as log(0).
struct WgslProgram {
  std::string helpers;     // functions that the statements call
  std::string statements;  // read `in0`, `in1`, … and `constant(0)`, …; define `out0`, `out1`, …
  std::vector<float> constants;
};

/// Its constants are numbered from `firstConstant`.
WgslProgram toWgsl(const Program& program, int firstConstant = 0);

}  // namespace optlab
