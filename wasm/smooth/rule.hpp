#pragma once

#include <cmath>

namespace optlab {

/// What an update rule remembers about one coordinate. All of it starts at 0.
///
/// A rule has `step(x, g, memory)`, which gives the coordinate's next value from its gradient g. It is a
/// template over the number type, so the same lines run on doubles or are traced for SIMD and the GPU.
template <class Number>
struct Memory {
  Number velocity;
  Number squares;         // a sum or an average of g²
  Number velocityWeight;  // the total weight in each of Adam's averages so far
  Number squaresWeight;
};

}  // namespace optlab
