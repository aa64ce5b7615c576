#include "figures/relief.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "figures/levels.hpp"
#include "formula/grid.hpp"

namespace optlab {
namespace {

constexpr int cells = 48;
constexpr int lights = 32;
constexpr double tallness = 0.6;  // of the box, whose floor is 1 × 1

struct Vertex {
  float x;  // in pixels
  float y;
  float nearness;
  float band;
  float light;
};

/// Rows: rightwards, downwards and towards the eye.
Eigen::Matrix3d camera(Viewpoint viewpoint) {
  const double a = viewpoint.azimuth * std::numbers::pi / 180;
  const double e = viewpoint.elevation * std::numbers::pi / 180;
  return Eigen::Matrix3d{{std::cos(a), std::sin(a), 0},
                         {std::sin(a) * std::sin(e), -std::cos(a) * std::sin(e), -std::cos(e)},
                         {std::sin(a) * std::cos(e), -std::cos(a) * std::cos(e), std::sin(e)}};
}

/// Fills triangles, keeping at each pixel the one nearest the eye.
class Canvas {
 public:
  Canvas(int side, const Palette& bands)
      : image(Image::blank(side, side)),
        nearest_(image.pixels.size(), -1e30F),
        bandCount_(static_cast<int>(bands.size())) {
    for (const Colour band : bands) {
      for (int light = 0; light < lights; ++light)
        table_.push_back(mix(0xFF000000, band, 0.5 + 0.5 * light / (lights - 1)));
    }
  }

  void fill(const Vertex& a, const Vertex& b, const Vertex& c) {
    const float area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    if (!(std::abs(area) > 1e-6F)) return;
    const auto limit = static_cast<float>(image.width - 1);
    const auto first = [&](float p, float q, float r) {
      return static_cast<int>(std::max(std::ceil(std::min({p, q, r})), 0.0F));
    };
    const auto last = [&](float p, float q, float r) {
      return static_cast<int>(std::min(std::floor(std::max({p, q, r})), limit));
    };
    const int left = first(a.x, b.x, c.x);
    const int right = last(a.x, b.x, c.x);
    const float scale = 1 / area;
    for (int y = first(a.y, b.y, c.y), bottom = last(a.y, b.y, c.y); y <= bottom; ++y) {
      for (int x = left; x <= right; ++x) {
        const float dx = static_cast<float>(x) - a.x;
        const float dy = static_cast<float>(y) - a.y;
        const float u = (dx * (c.y - a.y) - dy * (c.x - a.x)) * scale;
        const float v = (dy * (b.x - a.x) - dx * (b.y - a.y)) * scale;
        if (u < -1e-4F || v < -1e-4F || u + v > 1.0001F) continue;
        const auto at = [&](float Vertex::* field) {
          return a.*field + u * (b.*field - a.*field) + v * (c.*field - a.*field);
        };
        const int pixel = y * image.width + x;
        if (at(&Vertex::nearness) <= nearest_[pixel]) continue;
        nearest_[pixel] = at(&Vertex::nearness);
        const int band = std::clamp(static_cast<int>(at(&Vertex::band)), 0, bandCount_ - 1);
        image.pixels[pixel] =
            table_[band * lights + std::clamp(static_cast<int>(at(&Vertex::light)), 0, lights - 1)];
      }
    }
  }

  Image image;

 private:
  std::vector<float> nearest_;
  int bandCount_;
  Palette table_;
};

/// The range of the finite values, cut a little past the outer levels so that a pole does not flatten the
/// rest.
std::pair<double, double> heightRange(const Matrix& values, const std::vector<double>& levels) {
  double low = 1e300;
  double high = -1e300;
  for (const double value : values.reshaped()) {
    if (!(std::abs(value) < 1e300)) continue;
    low = std::min(low, value);
    high = std::max(high, value);
  }
  if (levels.size() < 2)
    return low > high ? std::pair(-1.0, 1.0) : std::pair(low - 1 - std::abs(low), high + 1 + std::abs(high));
  const double span = levels.back() - levels.front();
  return {std::max(low, levels.front() - 2 * span), std::min(high, levels.back() + 2 * span)};
}

}  // namespace

Relief shadeRelief(const Program& function, Window window, Viewpoint viewpoint, int side,
                   const ContourStyle& style) {
  const Matrix values = valuesOnGrid(function, Vector::LinSpaced(cells + 1, window.left, window.right),
                                     Vector::LinSpaced(cells + 1, window.bottom, window.top));
  const std::vector<double> levels = contourLevels(values);
  const auto [low, high] = heightRange(values, levels);
  const Matrix heights = values.unaryExpr(
      [=](double value) { return tallness * ((std::clamp(value, low, high) - low) / (high - low) - 0.5); });

  constexpr double zoom = 0.62;  // the box's diagonal fits the image
  const Eigen::Matrix3d view = camera(viewpoint);
  const Eigen::Vector3d lamp = view.transpose() * Eigen::Vector3d(-0.35, -0.6, 0.72);
  std::vector<Vertex> mesh;
  for (int j = 0; j <= cells; ++j) {
    for (int i = 0; i <= cells; ++i) {
      const auto height = [&](int di, int dj) {
        return heights(std::clamp(i + di, 0, cells), std::clamp(j + dj, 0, cells));
      };
      const Eigen::Vector3d normal(height(-1, 0) - height(1, 0), height(0, -1) - height(0, 1), 2.0 / cells);
      const double light = normal.allFinite() ? std::abs(normal.normalized().dot(lamp)) : 0.7;
      const Eigen::Vector3d seen =
          view * Eigen::Vector3d(1.0 * i / cells - 0.5, 1.0 * j / cells - 0.5, heights(i, j));
      const Eigen::Vector3f pixel = ((zoom * seen.array() + 0.5) * side - 0.5).cast<float>();
      mesh.push_back({pixel.x(), pixel.y(), pixel.z(), bandCoordinate(values(i, j), levels),
                      static_cast<float>(light * lights)});
    }
  }
  Canvas canvas(side, bandColours(style.ramp, levels.size()));
  for (int j = 0; j < cells; ++j) {
    for (int i = 0; i < cells; ++i) {
      const int at = j * (cells + 1) + i;
      canvas.fill(mesh[at], mesh[at + 1], mesh[at + cells + 1]);
      canvas.fill(mesh[at + 1], mesh[at + cells + 2], mesh[at + cells + 1]);
    }
  }

  const Eigen::Vector3d perUnit(1 / window.width(), 1 / window.height(), tallness / (high - low));
  const Eigen::Vector3d centre(window.left + window.width() / 2, window.bottom + window.height() / 2,
                               (low + high) / 2);
  const Eigen::Matrix<double, 2, 3> linear = zoom * view.topRows<2>() * perUnit.asDiagonal();
  Matrix projection(2, 4);
  projection.leftCols(3) = linear;
  projection.col(3) = 0.5 - (linear * centre).array();
  return {.image = std::move(canvas.image), .projection = projection, .low = low, .high = high};
}

}  // namespace optlab
