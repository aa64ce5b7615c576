#include "figures/boundaries.hpp"

#include <algorithm>
#include <array>

#include "formula/grid.hpp"

namespace optlab {
namespace {

constexpr int side = 128;

/// Marching squares. A change of sign through a pole is not a zero, and is told by values that grow towards
/// it.
Matrix zerosOf(const Matrix& values, const Vector& xs, const Vector& ys) {
  constexpr std::array<std::array<int, 2>, 5> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}};
  std::vector<double> ends;
  for (int j = 0; j + 1 < side; ++j) {
    for (int i = 0; i + 1 < side; ++i) {
      const bool isInside = values(i, j) <= 0;
      if (isInside == (values(i + 1, j) <= 0) && isInside == (values(i, j + 1) <= 0) &&
          isInside == (values(i + 1, j + 1) <= 0))
        continue;
      const std::size_t before = ends.size();
      for (int k = 0; k < 4; ++k) {
        const auto [i0, j0] = std::pair(i + corners[k][0], j + corners[k][1]);
        const auto [i1, j1] = std::pair(i + corners[k + 1][0], j + corners[k + 1][1]);
        const double from = values(i0, j0);
        const double to = values(i1, j1);
        const double behind =
            values(std::clamp(2 * i0 - i1, 0, side - 1), std::clamp(2 * j0 - j1, 0, side - 1));
        const double beyond =
            values(std::clamp(2 * i1 - i0, 0, side - 1), std::clamp(2 * j1 - j0, 0, side - 1));
        const bool isPole = std::abs(behind) < std::abs(from) && std::abs(beyond) < std::abs(to) &&
                            behind * from > 0 && beyond * to > 0;
        if ((from <= 0) == (to <= 0) || !std::isfinite(from - to) || isPole) continue;
        const double share = from / (from - to);
        ends.insert(ends.end(), {xs[i0] + share * (xs[i1] - xs[i0]), ys[j0] + share * (ys[j1] - ys[j0])});
      }
      if ((ends.size() - before) % 4 != 0) ends.resize(before);
    }
  }
  return Matrix::Map(ends.data(), 4, std::ssize(ends) / 4).transpose();
}

}  // namespace

Boundaries boundariesOf(const std::vector<NonlinearConstraint>& constraints, Window window, Colour veil) {
  const double across = window.width() / side / 2;
  const double up = window.height() / side / 2;
  const Vector xs = Vector::LinSpaced(side, window.left + across, window.right - across);
  const Vector ys = Vector::LinSpaced(side, window.top - up, window.bottom + up);
  Boundaries boundaries{.infeasible = Image::blank(side, side)};
  for (const NonlinearConstraint& constraint : constraints) {
    const Matrix values = valuesOnGrid(constraint.formula.valueProgram(), xs, ys);
    boundaries.curves.push_back(zerosOf(values, xs, ys));
    for (int j = 0; j < side && !constraint.isEquation; ++j) {
      for (int i = 0; i < side; ++i) {
        if (!(values(i, j) <= 0)) boundaries.infeasible.row(j)[i] = veil;
      }
    }
  }
  return boundaries;
}

}  // namespace optlab
