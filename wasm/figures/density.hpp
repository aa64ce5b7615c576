#pragma once

#include "figures/image.hpp"

namespace optlab {

/// Shades a square grid of counts along `ramp`, leaving empty cells transparent.
Image shadeDensity(std::span<const std::uint32_t> counts, int side, const Palette& ramp);

}  // namespace optlab
