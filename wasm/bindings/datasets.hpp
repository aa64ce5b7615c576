#pragma once

#include "bindings/conversions.hpp"
#include "statistics/lasso.hpp"

namespace optlab::bindings {

/// For the modules that fit sparse or robust regressions.
inline void bindDatasets() {
  OPTLAB_RECORD(Dataset, x, y, truth);
  emscripten::function("simulateLinear", &simulateLinear);
  emscripten::function("standardised", &standardised);
}

}  // namespace optlab::bindings
