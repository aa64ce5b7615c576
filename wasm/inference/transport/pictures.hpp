#pragma once

#include <cstdint>
#include <string>

#include "core/linear_algebra.hpp"

namespace optlab {

/// Seeded points: a `disc`, a `ring`, a `square`, a `line` or two `blobs`. Each lies in the unit square.
Matrix cloudOf(const std::string& shape, int count, std::uint32_t seed, std::uint32_t stream);

/// Each row's mass in `parts` equal parcels, as rows of the row, a column that gets some, and its share of
/// them.
Matrix parcelsOf(const Matrix& plan, int parts);

/// Where the mass of a plan between histograms is, when each unit has gone this share of its way.
Vector interpolated(const Matrix& plan, double time);

}  // namespace optlab
