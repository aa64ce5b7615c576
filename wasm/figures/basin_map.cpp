#include "figures/basin_map.hpp"

#include <algorithm>

namespace optlab {

Image shadeBasins(const Basins& basins, const Palette& palette, Colour line) {
  Image image = Image::blank(Basins::side, Basins::side);
  for (int row = 0; row < Basins::side; ++row) {
    for (int column = 0; column < Basins::side; ++column) {
      const int label = basins.label(column, row);
      Colour& pixel = image.row(row)[column];
      if (label != Basins::unsettled) pixel = palette[label % palette.size()];
      if (label != basins.label(std::max(column - 1, 0), row) ||
          label != basins.label(column, std::max(row - 1, 0)))
        pixel = line;
    }
  }
  return image;
}

}  // namespace optlab
