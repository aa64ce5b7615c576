#include "figures/region.hpp"

#include <algorithm>

namespace optlab {
namespace {

using Point = Eigen::Vector2d;

/// normal · p ≤ level.
struct HalfPlane {
  Point normal;
  double level;

  /// Positive outside, and 0 within rounding of the edge.
  double excess(const Point& p) const {
    const double value = normal.dot(p) - level;
    return std::abs(value) <= 1e-10 * (normal.cwiseAbs().dot(p.cwiseAbs()) + std::abs(level)) ? 0 : value;
  }
};

std::vector<HalfPlane> halfPlanesOf(const LinearModel& model) {
  std::vector<HalfPlane> halves;
  const auto add = [&](const Point& normal, const auto& bounded) {
    if (bounded.upper < infinity) halves.push_back({normal, bounded.upper});
    if (bounded.lower > -infinity) halves.push_back({-normal, -bounded.lower});
  };
  const Matrix a = model.denseMatrix();
  for (const int j : {0, 1}) add(Point::Unit(j), model.variables[j]);
  for (int i = 0; i < model.rowCount(); ++i) add(a.row(i), model.rows[i]);
  return halves;
}

/// Sutherland and Hodgman's clipping.
std::vector<Point> clipped(std::vector<Point> polygon, const std::vector<HalfPlane>& halves) {
  for (const HalfPlane& half : halves) {
    std::vector<Point> kept;
    for (std::size_t k = 0; k < polygon.size(); ++k) {
      const Point& from = polygon[k];
      const Point& to = polygon[(k + 1) % polygon.size()];
      const double before = half.excess(from);
      const double after = half.excess(to);
      if (before <= 0) kept.push_back(from);
      if (before * after < 0) kept.emplace_back(from + (to - from) * before / (before - after));
    }
    polygon = std::move(kept);
  }
  return polygon;
}

std::vector<Point> cornersOf(Window window) {
  return {{window.left, window.bottom},
          {window.right, window.bottom},
          {window.right, window.top},
          {window.left, window.top}};
}

Matrix asRows(const std::vector<Point>& points) {
  Matrix rows(points.size(), 2);
  for (Index k = 0; k < rows.rows(); ++k) rows.row(k) = points[k];
  return rows;
}

/// The ends of a polygon that is a segment along `direction`.
std::vector<Point> endsOf(const std::vector<Point>& polygon, const Point& direction) {
  if (polygon.empty()) return {};
  const auto [first, last] =
      std::ranges::minmax_element(polygon, {}, [&](const Point& p) { return direction.dot(p); });
  return {*first, *last};
}

std::vector<Point> crossingsOf(const std::vector<HalfPlane>& halves) {
  std::vector<Point> crossings;
  for (std::size_t i = 0; i < halves.size(); ++i) {
    for (std::size_t k = 0; k < i; ++k) {
      const auto& [a, p] = halves[i];
      const auto& [b, q] = halves[k];
      const double determinant = a.x() * b.y() - a.y() * b.x();
      if (std::abs(determinant) > 1e-12 * std::abs(a.x() * b.y()))
        crossings.emplace_back((p * b.y() - q * a.y()) / determinant, (q * a.x() - p * b.x()) / determinant);
    }
  }
  return crossings;
}

}  // namespace

Window windowAround(const LinearModel& model) {
  const std::vector<HalfPlane> halves = halfPlanesOf(model);
  const std::vector<Point> crossings = crossingsOf(halves);
  std::vector<Point> corners = crossings;
  std::erase_if(corners, [&](const Point& p) {
    return std::ranges::any_of(halves, [&](const auto& half) { return half.excess(p) > 0; });
  });
  Point low = Point::Zero();
  Point high = Point::Zero();
  const auto include = [&](const Point& p) {
    low = low.cwiseMin(p);
    high = high.cwiseMax(p);
  };
  std::ranges::for_each(corners.size() < 2 ? crossings : corners, include);
  const auto spanOf = [&] {
    const double longer = (high - low).maxCoeff();
    return Point((high - low).unaryExpr([=](double length) {
      return length > 0 ? length : longer > 0 ? longer : 4;
    }));
  };

  // The point of each line that is nearest the middle, with distances in units of the span.
  const Point middle = (low + high) / 2;
  Point span = spanOf();
  for (const auto& [normal, level] : halves) {
    const Point scaled = normal.cwiseProduct(span);
    const Point offset = scaled * (level - normal.dot(middle)) / scaled.squaredNorm();
    if (offset.norm() < 2) include(middle + offset.cwiseProduct(span));
  }
  span = spanOf();
  const Point from = low - 0.08 * span;
  const Point to = low + 1.25 * span;
  Window window{from.x() - (model.variables[0].lower < 0 ? 0.17 * span.x() : 0), to.x(),
                from.y() - (model.variables[1].lower < 0 ? 0.17 * span.y() : 0), to.y()};

  // Where the region goes on for ever, more of it is shown.
  const std::vector<Point> region = clipped(cornersOf(window), halves);
  const auto extend = [&](double& edge, int axis, double way) {
    if (std::ranges::any_of(region, [&](const Point& p) { return p[axis] == edge; }))
      edge += 0.9 * way * span[axis];
  };
  extend(window.left, 0, -1);
  extend(window.right, 0, 1);
  extend(window.bottom, 1, -1);
  extend(window.top, 1, 1);
  return window;
}

Matrix feasibleCorners(const LinearModel& model, Window window) {
  return asRows(clipped(cornersOf(window), halfPlanesOf(model)));
}

Matrix cornersAtLevel(LinearModel model, Window window, double level) {
  const int row = model.add(Row{.lower = level - model.constant, .upper = level - model.constant});
  for (const int j : {0, 1}) model.set(row, j, model.variables[j].cost);
  return feasibleCorners(model, window);
}

Matrix lineWithin(const Vector& normal, double level, Window window) {
  if (normal.isZero(0) || !std::isfinite(level)) return {};
  return asRows(
      endsOf(clipped(cornersOf(window), {{normal, level}, {-normal, -level}}), {-normal[1], normal[0]}));
}

Matrix latticeWithin(const LinearModel& model, Window window) {
  constexpr double mostLines = 40;
  const int across = model.variables[0].isInteger ? 0 : 1;
  const bool isLattice = model.variables[0].isInteger && model.variables[1].isInteger;
  const Point low(window.left, window.bottom);
  const Point high(window.right, window.top);
  const Point span = high - low;
  if (!model.variables[across].isInteger || (isLattice ? span.maxCoeff() : span[across]) > mostLines)
    return {};

  const std::vector<Point> region = clipped(cornersOf(window), halfPlanesOf(model));
  const Point normal = Point::Unit(across);
  std::vector<Point> ends;
  for (int k = 0; k <= span[across]; ++k) {
    const double level = std::ceil(low[across]) + k;
    const std::vector<Point> slice =
        endsOf(clipped(region, {{normal, level}, {-normal, -level}}), Point::Unit(1 - across));
    if (!isLattice) ends.append_range(slice);
    if (!isLattice || slice.empty()) continue;
    const double first = std::ceil(slice[0].y() - 1e-9);
    for (int up = 0; first + up <= slice[1].y() + 1e-9; ++up)
      ends.insert(ends.end(), 2, Point(level, first + up));
  }
  Matrix segments(ends.size() / 2, 4);
  for (Index k = 0; k < segments.rows(); ++k)
    segments.row(k) << ends[2 * k].transpose(), ends[2 * k + 1].transpose();
  return segments;
}

}  // namespace optlab
