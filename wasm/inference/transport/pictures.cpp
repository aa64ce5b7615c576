#include "inference/transport/pictures.hpp"

#include <numbers>

#include "core/draws.hpp"

namespace optlab {

Matrix cloudOf(const std::string& shape, int count, std::uint32_t seed, std::uint32_t stream) {
  Matrix points = Draws(seed, stream).uniform(count, 2);
  for (int k = 0; k < count && shape != "square"; ++k) {
    const double angle = 2 * std::numbers::pi * points(k, 0);
    const double u = points(k, 1);
    const auto around = [=](double x, double y, double radius) {
      return Eigen::RowVector2d(x + radius * std::cos(angle), y + radius * std::sin(angle));
    };
    const double side = k % 2 == 0 ? 0.2 : 0.8;
    points.row(k) = shape == "disc"   ? around(0.5, 0.5, 0.2 * std::sqrt(u))
                    : shape == "ring" ? around(0.5, 0.5, 0.4 + 0.06 * u)
                    : shape == "line" ? around(0.1 + 0.8 * u, 0.5, 0.02)
                                      : around(side, side, 0.14 * std::sqrt(u));
  }
  return points;
}

Matrix parcelsOf(const Matrix& plan, int parts) {
  std::vector<Vector> parcels;
  for (int i = 0; i < plan.rows(); ++i) {
    const double perParcel = parts / plan.row(i).sum();
    // The golden ratio spreads the rows' first parcels evenly, so that no column is favoured.
    double filled = 0.001 + 0.998 * std::fmod(0.5 + i * std::numbers::phi, 1);
    for (int j = 0; j < plan.cols() && std::isfinite(perParcel); ++j) {
      filled += plan(i, j) * perParcel;
      if (filled < 1) continue;
      const double whole = std::floor(filled);
      parcels.emplace_back(Eigen::Vector3d(i, j, whole / parts));
      filled -= whole;
    }
  }
  return stacked(parcels);
}

Vector interpolated(const Matrix& plan, double time) {
  Vector bins = Vector::Zero(std::max(plan.rows(), plan.cols()) + 1);
  for (int j = 0; j < plan.cols(); ++j) {
    for (int i = 0; i < plan.rows(); ++i) {
      const double place = std::lerp(i, j, time);
      const auto below = static_cast<int>(place);
      bins.segment<2>(below) += plan(i, j) * Eigen::Vector2d(below + 1 - place, place - below);
    }
  }
  return bins.head(bins.size() - 1);
}

}  // namespace optlab
