#include <algorithm>

#include "learning/digit_classifier.hpp"

namespace optlab {
namespace {

using Point = Eigen::Vector2d;
constexpr int side = DigitClassifier::side;
constexpr double penRadius = 1.25;

/// A row for each x, so that the pixels are in reading order in memory.
Matrix inked(const std::vector<Matrix>& strokes, double scale, const Point& shift) {
  Matrix ink = Matrix::Zero(side, side);
  for (const Matrix& stroke : strokes) {
    for (Index k = 0; k < stroke.rows(); ++k) {
      const Point from = scale * stroke.row(k).transpose() + shift;
      const Point along =
          scale * (stroke.row(std::min(k + 1, stroke.rows() - 1)) - stroke.row(k)).transpose();
      const auto range = [&](int axis) {
        const auto [low, high] = std::minmax({from[axis], from[axis] + along[axis]});
        return std::pair(std::max(static_cast<int>(low) - 2, 0),
                         std::min(static_cast<int>(high) + 3, side - 1));
      };
      for (auto [y, bottom] = range(1); y <= bottom; ++y) {
        for (auto [x, right] = range(0); x <= right; ++x) {
          const Point offset = Point(x, y) - from;
          const double share = std::clamp(offset.dot(along) / (along.squaredNorm() + 1e-12), 0.0, 1.0);
          ink(x, y) = std::max(ink(x, y), std::min(penRadius + 0.5 - (offset - share * along).norm(), 1.0));
        }
      }
    }
  }
  return ink;
}

}  // namespace

Vector imageOfStrokes(const std::vector<Matrix>& strokes) {
  if (strokes.empty()) return Vector::Zero(Index{side} * side);
  Point low = strokes[0].row(0);
  Point high = low;
  for (const Matrix& stroke : strokes) {
    low = low.cwiseMin(stroke.colwise().minCoeff().transpose());
    high = high.cwiseMax(stroke.colwise().maxCoeff().transpose());
  }
  const double scale = (20 - 2 * penRadius) / std::max((high - low).maxCoeff(), 1e-6);
  const Point middle = Point::Constant(side / 2.0);
  const Point shift = middle - scale * (low + high) / 2;
  const Matrix ink = inked(strokes, scale, shift);
  const Vector places = Vector::LinSpaced(side, 0, side - 1);
  const Point centre = Point(places.dot(ink.rowwise().sum()), places.dot(ink.colwise().sum())) / ink.sum();
  return inked(strokes, scale, shift + middle - centre).reshaped();
}

}  // namespace optlab
