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

/// Shades an image row by row, from band coordinates on a grid whose columns are the image's grid lines.
class RowShader {
 public:
  RowShader(const Eigen::MatrixXf& places, Palette table, int side)
      : places_(places),
        table_(std::move(table)),
        cells_(places.rows() - 1),
        cellsPerPixel_(static_cast<float>(cells_) / static_cast<float>(side)),
        left_(cells_ + 1),
        gain_(cells_) {
    for (int pixel = 0; pixel < side; ++pixel) {
      const float at = (static_cast<float>(pixel) + 0.5F) * cellsPerPixel_;
      spots_.push_back({.cell = static_cast<int>(at), .share = at - std::floor(at)});
    }
  }

  void shade(int row, std::span<Colour> pixels) {
    const auto [line, share] = spots_[row];
    const float* upper = &places_(0, line);
    const float* lower = &places_(0, line + 1);
    float* left = left_.data();
    float* gain = gain_.data();
    for (Index i = 0; i <= cells_; ++i) left[i] = upper[i] + share * (lower[i] - upper[i]);
    const float scale = shadesPerPixel / cellsPerPixel_;
    for (Index i = 0; i < cells_; ++i) {
      const float across = left[i + 1] - left[i];
      const float down = (lower[i] - upper[i] + lower[i + 1] - upper[i + 1]) / 2;
      gain[i] = scale / (std::sqrt(across * across + down * down) + 1e-9F);
    }
    const Colour* table = table_.data();
    Colour* pixel = pixels.data();
    for (const auto [cell, along] : spots_) {
      const float place = left[cell] + along * (left[cell + 1] - left[cell]);
      const float edge = std::nearbyint(place);
      const float shade =
          std::clamp((place - edge + 1e-6F) * gain[cell] + shades / 2.0F, 0.0F, shades - 1.0F);
      if (!std::isnan(place)) *pixel = table[static_cast<int>(edge * shades + std::floor(shade))];
      ++pixel;
    }
  }

 private:
  /// Where a pixel's centre lies on the grid, in either direction.
  struct Spot {
    int cell;
    float share;
  };

  const Eigen::MatrixXf& places_;
  Palette table_;
  Index cells_;
  float cellsPerPixel_;
  std::vector<Spot> spots_;
  std::vector<float> left_;  // the band coordinate at each cell's left edge, on this row
  std::vector<float> gain_;  // shades for each unit of it
};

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

  Contours contours{.image = Image::blank(side, side),
                    .levels = levels.empty() ? contourLevels(values) : std::move(levels),
                    .hasGaps = values.hasNaN()};
  contours.bands = bandColours(style.ramp, contours.levels.size());
  const Eigen::MatrixXf places =
      values.unaryExpr([&](double value) { return bandCoordinate(value, contours.levels); });
  RowShader shader(places, shadeTable(contours.bands, style.line), side);
  for (int y = 0; y < side; ++y) shader.shade(y, contours.image.row(y));
  return contours;
}

}  // namespace optlab
