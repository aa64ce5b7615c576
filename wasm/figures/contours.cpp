#include "figures/contours.hpp"

#include <algorithm>

#include "figures/levels.hpp"
#include "formula/grid.hpp"

namespace optlab {
namespace {

// A pixel's colour depends only on the nearest contour and its distance from it, so it is looked up.
constexpr int shades = 32;
constexpr float shadesPerPixel = 10;

/// A row between each two, on the cubic through its four neighbours.
Matrix twiceAsFine(const Matrix& values) {
  const Index last = values.rows() - 1;
  Matrix fine(2 * last + 1, values.cols());
  for (Index i = 0; i <= last; ++i) fine.row(2 * i) = values.row(i);
  for (Index i = 0; i < last; ++i) {
    fine.row(2 * i + 1) = (values.row(i) + values.row(i + 1)) / 2;
    if (i > 0 && i + 1 < last)
      fine.row(2 * i + 1) += (values.row(i) + values.row(i + 1) - values.row(i - 1) - values.row(i + 2)) / 16;
  }
  return fine;
}

Palette shadeTable(const Palette& bands, Colour line) {
  Palette table;
  for (std::size_t edge = 0; edge <= bands.size(); ++edge) {
    const Colour below = bands[std::max<std::size_t>(edge, 1) - 1];
    const Colour above = bands[std::min(edge, bands.size() - 1)];
    for (int shade = 0; shade < shades; ++shade) {
      const double pixels = (shade + 0.5 - shades / 2.0) / shadesPerPixel;
      const double ink = edge == 0 || edge == bands.size() ? 0 : std::max(0.0, 1 - std::abs(pixels) / 1.1);
      table.push_back(mix(mix(below, above, std::clamp(pixels + 0.5, 0.0, 1.0)), line, 0.35 * ink));
    }
  }
  return table;
}

/// One row of pixels, `share` of the way from the grid line `upper` to `lower`.
void shadeRow(const float* upper, const float* lower, float share, int cells, const Palette& table,
              std::span<Colour> pixels) {
  const int side = static_cast<int>(pixels.size());
  const float cellsPerPixel = static_cast<float>(cells) / static_cast<float>(side);
  int x = 0;
  for (int cell = 0; cell < cells; ++cell) {
    const float left = upper[cell] + share * (lower[cell] - upper[cell]);
    const float across = upper[cell + 1] + share * (lower[cell + 1] - upper[cell + 1]) - left;
    const float down = (lower[cell] - upper[cell] + lower[cell + 1] - upper[cell + 1]) / 2;
    const int end = std::min(side, ((cell + 1) * 2 * side + cells - 1) / (2 * cells));
    if (std::isnan(across)) x = end;
    const float shadesPerBand =
        shadesPerPixel / (std::sqrt(across * across + down * down) * cellsPerPixel + 1e-9F);
    for (; x < end; ++x) {
      const float place =
          left + across * ((static_cast<float>(x) + 0.5F) * cellsPerPixel - static_cast<float>(cell));
      const float edge = std::nearbyint(place);
      const float shade =
          std::clamp((place - edge + 1e-6F) * shadesPerBand + shades / 2.0F, 0.0F, shades - 1.0F);
      pixels[x] = table[static_cast<int>(edge * shades + std::floor(shade))];
    }
  }
}

}  // namespace

float bandCoordinate(double value, const std::vector<double>& levels) {
  if (std::isnan(value)) return NAN;
  const auto count = std::ssize(levels);
  if (count < 2) return count == 0 ? 0.5F : static_cast<float>(1 + std::clamp(value - levels[0], -1.0, 1.0));
  const auto above =
      std::clamp<std::ptrdiff_t>(std::ranges::upper_bound(levels, value) - levels.begin(), 1, count - 1);
  const double place =
      static_cast<double>(above) + (value - levels[above - 1]) / (levels[above] - levels[above - 1]);
  return static_cast<float>(std::clamp(place, 0.0, static_cast<double>(count + 1)));
}

Palette bandColours(const Palette& ramp, std::size_t levelCount) {
  Palette bands;
  const auto count = static_cast<double>(levelCount);
  for (int band = 0; band <= count; ++band) bands.push_back(along(ramp, count > 0 ? band / count : 0.5));
  return bands;
}

Contours shadeContours(const Program& function, Window window, int side, const ContourStyle& style) {
  // A long formula gets a coarser grid, so that dragging the view stays smooth.
  const double affordable = std::sqrt(6e5 / static_cast<double>(function.nodes.size()));
  const int cells = std::clamp(std::min(static_cast<int>(affordable), side * 2 / 5), 64, 200);
  const Vector xs = Vector::LinSpaced(cells + 1, window.left, window.right);
  return shadeContours(valuesOnGrid(function, xs, Vector::LinSpaced(cells + 1, window.top, window.bottom)),
                       {}, side, style);
}

Contours shadeContours(const Matrix& values, std::vector<double> levels, int side,
                       const ContourStyle& style) {
  // Unevenly spaced levels would wobble between the points of a coarse grid.
  if (values.rows() <= 64)
    return shadeContours(twiceAsFine(twiceAsFine(values).transpose()).transpose(), std::move(levels), side,
                         style);
  const int cells = static_cast<int>(values.rows()) - 1;
  Contours contours{.image = Image::blank(side, side),
                    .levels = levels.empty() ? contourLevels(values) : std::move(levels),
                    .hasGaps = values.hasNaN()};
  contours.bands = bandColours(style.ramp, contours.levels.size());
  const Eigen::MatrixXf places =
      values.unaryExpr([&](double value) { return bandCoordinate(value, contours.levels); });
  const Palette table = shadeTable(contours.bands, style.line);
  for (int y = 0; y < side; ++y) {
    const double down = (y + 0.5) * cells / side;
    const auto line = static_cast<Index>(down);
    shadeRow(&places(0, line), &places(0, line + 1), static_cast<float>(down - static_cast<double>(line)),
             cells, table, contours.image.row(y));
  }
  return contours;
}

}  // namespace optlab
