#include "calculus/convex_set.hpp"

#include <algorithm>
#include <numbers>
#include <vector>

#include "core/input_error.hpp"

namespace optlab {
namespace {

using Point = Eigen::Vector2d;

double cross(const Point& a, const Point& b) { return a.x() * b.y() - a.y() * b.x(); }

Point corner(const Matrix& vertices, Index i) {
  return {vertices(i % vertices.rows(), 0), vertices(i % vertices.rows(), 1)};
}

/// A point is inside if a ray from it crosses an odd number of edges.
double polygonDepth(const Matrix& vertices, const Point& p) {
  double nearest = 1e300;
  bool inside = false;
  Point a = corner(vertices, vertices.rows() - 1);
  for (Index i = 0; i < vertices.rows(); ++i) {
    const Point b = corner(vertices, i);
    const Point edge = b - a;
    const double along = std::clamp((p - a).dot(edge) / (edge.squaredNorm() + 1e-300), 0.0, 1.0);
    nearest = std::min(nearest, (p - a - along * edge).squaredNorm());
    if ((a.y() > p.y()) != (b.y() > p.y()) && (cross(edge, p - a) > 0) == (edge.y() > 0)) inside = !inside;
    a = b;
  }
  return inside ? -std::sqrt(nearest) : std::sqrt(nearest);
}

/// Every vertex is on the same side of every edge.
bool isConvexPolygon(const Matrix& vertices) {
  bool left = false;
  bool right = false;
  for (Index i = 0; i < vertices.rows(); ++i) {
    for (Index j = 0; j < vertices.rows(); ++j) {
      const double side =
          cross(corner(vertices, i + 1) - corner(vertices, i), corner(vertices, j) - corner(vertices, i));
      left = left || side > 1e-12;
      right = right || side < -1e-12;
    }
  }
  return !(left && right);
}

double shapeDepth(const std::string& name, const Matrix& vertices, const Point& p) {
  constexpr double root2 = std::numbers::sqrt2;
  if (name == "polygon") return polygonDepth(vertices, p);
  if (name == "ball") return p.norm() - 1.2;
  if (name == "shifted-ball") return (p - Point(1, 0.5)).norm() - 0.9;
  if (name == "diamond") return (p.lpNorm<1>() - 1.5) / root2;
  if (name == "box") return p.lpNorm<Eigen::Infinity>() - 1;
  if (name == "half-plane") return (p.sum() - 0.5) / root2;
  if (name == "slab") return (std::abs(p.y() - p.x()) - 0.5) / root2;
  if (name == "orthant") return -p.minCoeff();
  if (name == "simplex") return std::max(-p.minCoeff(), (p.sum() - 1) / root2);
  if (name == "ring") return std::abs(p.norm() - 1.1) - 0.4;
  throw InputError("shape", "There is no such shape.");
}

}  // namespace

double PlaneSet::depth(const Point& point) const {
  const double first = shapeDepth(shape, vertices, point);
  if (other == "none") return first;
  const double second = shapeDepth(other, vertices, point);
  return isUnion ? std::min(first, second) : std::max(first, second);
}

bool PlaneSet::isKnownConvex() const {
  const auto isConvex = [&](const std::string& name) {
    return name == "polygon" ? isConvexPolygon(vertices) : name != "ring";
  };
  return isConvex(shape) && (other == "none" || other == shape || (!isUnion && isConvex(other)));
}

Matrix PlaneSet::partsOutside(const Vector& from, const Vector& to) const {
  constexpr int cells = 1000;
  std::vector<double> ends;
  bool wasOutside = false;
  for (int i = 0; i <= cells + 1; ++i) {
    const Point point = from + (to - from) * std::min(i, cells) / cells;
    const bool isOutside = i <= cells && !contains(point);
    if (isOutside != wasOutside) ends.insert(ends.end(), {point.x(), point.y()});
    wasOutside = isOutside;
  }
  return Matrix::Map(ends.data(), 4, std::ssize(ends) / 4).transpose();
}

std::optional<Vector> PlaneSet::counterexample(Window window) const {
  // The midpoint of two points of a grid is a point of the grid twice as fine. Only those at the edge are
  // paired.
  constexpr int cells = 120;
  const Matrix grid = depths(window, cells);
  std::vector<Eigen::Vector2i> edge;
  for (int j = 0; j <= cells; j += 2) {
    for (int i = 0; i <= cells; i += 2) {
      if (grid(i, j) < -1e-6 && grid(i, j) > -3 * window.width() / cells) edge.emplace_back(i, j);
    }
  }
  const auto place = [&](const Eigen::Vector2i& at) {
    return Point(window.left + window.width() * at.x() / cells,
                 window.top - window.height() * at.y() / cells);
  };
  double farthest = 1e-6;
  std::optional<Vector> best;
  for (const auto& a : edge) {
    for (const auto& b : edge) {
      const double outside = grid((a.x() + b.x()) / 2, (a.y() + b.y()) / 2);
      if (outside <= farthest) continue;
      farthest = outside;
      best = Eigen::Vector4d(place(a).x(), place(a).y(), place(b).x(), place(b).y());
    }
  }
  return best;
}

Matrix PlaneSet::depths(Window window, int cells) const {
  return tabulate(window, cells, [this](double x, double y) { return depth({x, y}); });
}

}  // namespace optlab
