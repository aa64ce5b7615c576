#include "smooth/momentum_rate.hpp"

#include <algorithm>

namespace optlab {
namespace {

/// The larger size of the two roots of z² − sum · z + product.
double largerRoot(double sum, double product) {
  const double discriminant = sum * sum - 4 * product;
  return discriminant < 0 ? std::sqrt(product) : (std::abs(sum) + std::sqrt(discriminant)) / 2;
}

}  // namespace

/// Along curvature λ the error obeys a recurrence of second order. The worst λ is at one end.
double MomentumAnalysis::contraction(double rate, double beta) const {
  const auto along = [&](double curvature) {
    const double plain = 1 - rate * curvature;
    return looksAhead ? largerRoot((1 + beta) * plain, beta * plain) : largerRoot(plain + beta, beta);
  };
  return std::max(along(1), along(condition));
}

Vector MomentumAnalysis::best() const {
  if (looksAhead) {  // Lessard, Recht and Packard (2016)
    const double root = std::sqrt(3 * condition + 1);
    return Eigen::Vector2d(4 / (root * root), (root - 2) / (root + 2));
  }
  const double root = std::sqrt(condition);
  return Eigen::Vector2d(4 / std::pow(root + 1, 2), std::pow((root - 1) / (root + 1), 2));
}

std::vector<double> MomentumAnalysis::levels() const {
  const double least = contraction(best()[0], best()[1]);
  std::vector<double> levels;
  for (const double level : {0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.97, 0.98, 0.99,
                             0.995, 0.999, 0.9999}) {
    if (level > least && (level < 0.985 || levels.size() < 6)) levels.push_back(level);
  }
  return levels;
}

Matrix MomentumAnalysis::map(Window window, int cells) const {
  return tabulate(window, cells, [this](double rate, double beta) {
    const double factor = contraction(rate, beta);
    return factor <= 1 + 1e-12 ? factor : NAN;
  });
}

}  // namespace optlab
