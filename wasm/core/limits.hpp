#pragma once

namespace optlab::limits {

inline constexpr int formulaLength = 20'000;  // characters
inline constexpr int formulaDepth = 200;      // brackets, powers and signs inside one another

// A longer path is thinned.
inline constexpr int pathPoints = 2'001;
inline constexpr int pathNumbers = 200'000;

}  // namespace optlab::limits
