#pragma once

#include "figures/image.hpp"
#include "smooth/basins.hpp"

namespace optlab {

/// Each basin in a colour of `palette`, with a `line` between basins, since colours repeat.
/// Starts that do not settle are transparent.
Image shadeBasins(const Basins& basins, const Palette& palette, Colour line);

}  // namespace optlab
