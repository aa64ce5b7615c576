#include "figures/model_contour.hpp"

#include <numbers>

namespace optlab {

/// In coordinates where the curvatures are ±1, a line from the point along u meets the contour again at
/// t = −2 gᵀu / uᵀHu. Turning u through half a circle traces all of it.
Matrix modelContour(const Iterate& point, const Matrix& hessian) {
  if (hessian.rows() != 2 || !hessian.allFinite()) return {};
  constexpr int rays = 120;
  const auto [values, vectors] = spectrumOf(hessian);
  const Eigen::Matrix2d axes =
      vectors * (values.array().abs() + 1e-12 * values.norm()).rsqrt().matrix().asDiagonal();
  Matrix outline(rays + 1, 2);
  double lastBend = 0;
  for (int ray = 0; ray <= rays; ++ray) {
    const double angle = std::numbers::pi * (ray + 0.5) / rays;
    const Eigen::Vector2d u = axes * Eigen::Vector2d(std::cos(angle), std::sin(angle));
    const double bend = u.dot(Eigen::Matrix2d(hessian) * u);
    outline.row(ray) = point.x + (bend * lastBend < 0 ? NAN : -2 * point.gradient.dot(u) / bend) * u;
    lastBend = bend;
  }
  return outline;
}

}  // namespace optlab
