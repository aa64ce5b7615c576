#pragma once

#include "bindings/conversions.hpp"
#include "statistics/units.hpp"

namespace optlab::bindings {

/// For the modules that fit a table in standard units. They bind Dataset first.
inline void bindUnits() {
  OPTLAB_RECORD(Units, centres, scales, level, spread);
  emscripten::function("unitsOf", &unitsOf);
  emscripten::function("inUnits", &inUnits);
  emscripten::function("rawCoefficients", &rawCoefficients);
}

/// For the modules that fit sparse or robust regressions.
inline void bindDatasets() {
  OPTLAB_RECORD(Dataset, x, y, truth);
  emscripten::function("simulateLinear", &simulateLinear);
  bindUnits();
}

}  // namespace optlab::bindings
