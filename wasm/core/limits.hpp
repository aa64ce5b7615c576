#pragma once

namespace optlab::limits {

inline constexpr int formulaLength = 20'000;  // characters
inline constexpr int formulaDepth = 200;      // brackets, powers and signs inside one another

inline constexpr int modelBytes = 30'000'000;
inline constexpr int modelRows = 100'000;
inline constexpr int modelVariables = 300'000;

inline constexpr int tableauSide = 12;  // the most rows, and variables, that a tableau is shown for

inline constexpr int treeNodes = 255;  // that branch and bound records

inline constexpr int nonlinearConstraints = 100;
inline constexpr int nonlinearVariables = 100;
inline constexpr int curveParameters = 30;

// A longer path is thinned.
inline constexpr int pathPoints = 2'001;
inline constexpr int pathNumbers = 200'000;

}  // namespace optlab::limits
