#include "smooth/constraint.hpp"

#include <algorithm>
#include <vector>

namespace optlab {
namespace {

/// The nearest point is max(x − τ, 0), with the τ that makes it sum to 1. Going down from the largest
/// entry, τ is raised for as long as the next entry would stay above it.
Vector projectOnSimplex(const Vector& x) {
  const Vector shifted = x.array() - x.maxCoeff();  // changes nothing, and keeps huge entries exact
  std::vector<double> sorted(shifted.begin(), shifted.end());
  std::ranges::sort(sorted);
  double sum = 0;
  double count = 0;
  double tau = -1;
  for (auto entry = sorted.rbegin(); entry != sorted.rend() && *entry > tau; ++entry) {
    sum += *entry;
    tau = (sum - 1) / ++count;
  }
  return (shifted.array() - tau).max(0);
}

}  // namespace

Vector Constraint::project(const Vector& x) const {
  if (!x.allFinite()) return x;
  switch (kind) {
    case Kind::Box: return x.cwiseMax(lower).cwiseMin(upper);
    case Kind::Ball: return x.norm() > radius ? Vector(x * (radius / x.norm())) : x;
    case Kind::Simplex: return projectOnSimplex(x);
    case Kind::None: break;
  }
  return x;
}

double euclideanDivergence(const Vector& x, const Vector& from) { return (x - from).squaredNorm() / 2; }

double entropyDivergence(const Vector& x, const Vector& from) {
  double sum = 0;
  for (Index i = 0; i < x.size(); ++i) sum += x[i] > 0 ? x[i] * std::log(x[i] / from[i]) : 0;
  return sum;
}

}  // namespace optlab
