#include "figures/simplex_figure.hpp"

#include <numbers>

#include "formula/grid.hpp"
#include "smooth/constraint.hpp"

namespace optlab {

Matrix valuesOnSimplex(const Formula& function, int cells) {
  Graph graph;
  const Expr across = graph.input(0);
  const Expr up = graph.input(1);
  std::array shares{1.0 - across - 0.5 * up, across - 0.5 * up, up};
  for (Expr& share : shares) share = record(Op::Max, share, 1e-4);  // keeps x log x defined
  const Expr total = shares[0] + shares[1] + shares[2];
  for (Expr& share : shares) share = share / total;
  const Expr value = function.trace(graph, shares);
  return valuesOnGrid({{&value, 1}, 2}, Vector::LinSpaced(cells + 1, 0, 1),
                      Vector::LinSpaced(cells + 1, 1, 0));
}

Contours shadeSimplex(const Formula& function, int side, const ContourStyle& style) {
  return shadeContours(valuesOnSimplex(function, std::clamp(side * 2 / 5, 64, 160)), {}, side, style);
}

Matrix divergenceBall(const Vector& centre, double radius, bool byEntropy) {
  constexpr int rays = 90;
  const auto divergence = byEntropy ? entropyDivergence : euclideanDivergence;
  Matrix outline(rays + 1, 3);
  Vector point(3);
  for (int ray = 0; ray <= rays; ++ray) {
    const auto wave = [=](int k) { return std::cos(2 * std::numbers::pi * (1.0 * ray / rays + k / 3.0)); };
    const Eigen::Vector3d direction(wave(0), wave(1), wave(2));  // sums to 0
    double inside = 0;
    for (int halvings = 0; halvings < 16; ++halvings) {
      const double trial = inside + std::ldexp(1.0, -halvings);
      point = centre + trial * direction;
      if (point.minCoeff() >= 0 && divergence(point, centre) <= radius) inside = trial;
    }
    outline.row(ray) = centre + inside * direction;
  }
  return outline;
}

}  // namespace optlab
