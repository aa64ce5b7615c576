#include "constrained/nonlinear/interior_point.hpp"

#include "constrained/nonlinear/kkt_system.hpp"

namespace optlab {

/// The start is the least-squares answer to Gx = h, moved until slacks and multipliers are well above zero.
InteriorPoint::InteriorPoint(ConicForm form, double balance) : form_(std::move(form)) {
  equilibrate();
  system_ = std::make_unique<KktSystem>(form_, balance);
  const Index n = form_.q.size();
  const Index m = form_.h.size();
  const Index count = inequalities();
  Vector weights = Vector::Zero(m);
  weights.tail(count).setOnes();
  Vector right(n + m);
  right << -form_.q, form_.h;
  const Vector start = system_->factorAndSolve(weights, right);
  point_ = {start.head(n), start.tail(m), -weights.cwiseProduct(start.tail(m))};
  if (count > 0) {
    auto s = point_.s.tail(count).array();
    auto z = point_.z.tail(count).array();
    s += std::max(-1.5 * s.minCoeff(), 0.0) + 1e-2;
    z += std::max(-1.5 * z.minCoeff(), 0.0) + 1e-2;
    const double products = (s * z).sum();
    const double total = s.sum();
    s += products / z.sum() / 2;
    z += products / total / 2;
  }
  best_ = point_;
  bestError_ = errorAt(point_);
}

InteriorPoint::~InteriorPoint() = default;

/// Ruiz's method: each row and column of the KKT matrix is divided by the root of its largest entry.
void InteriorPoint::equilibrate() {
  columnScales_.setOnes(form_.q.size());
  rowScales_.setOnes(form_.h.size());
  const auto factorOf = [](double largest) { return largest > 0 ? 1 / std::sqrt(largest) : 1; };
  for (int pass = 0; pass < 10; ++pass) {
    Vector columns = Vector::Zero(form_.q.size());
    Vector rows = Vector::Zero(form_.h.size());
    for (const auto& [row, column, value] : form_.p)
      columns[column] = std::max(columns[column], std::abs(value));
    for (const auto& [row, column, value] : form_.g) {
      columns[column] = std::max(columns[column], std::abs(value));
      rows[row] = std::max(rows[row], std::abs(value));
    }
    columns = columns.unaryExpr(factorOf);
    rows = rows.unaryExpr(factorOf);
    for (auto& [row, column, value] : form_.p) value *= columns[row] * columns[column];
    for (auto& [row, column, value] : form_.g) value *= rows[row] * columns[column];
    columnScales_.array() *= columns.array();
    rowScales_.array() *= rows.array();
  }
  form_.q.array() *= columnScales_.array();
  form_.h.array() *= rowScales_.array();
  double largest = form_.q.lpNorm<Eigen::Infinity>();
  for (const Coefficient& entry : form_.p) largest = std::max(largest, std::abs(entry.value));
  costScale_ = largest > 0 ? 1 / largest : 1;
  form_.q *= costScale_;
  for (Coefficient& entry : form_.p) entry.value *= costScale_;
}

/// Px + q + Gᵀz, and then Gx + s − h.
Vector InteriorPoint::residualAt(const Point& point) const {
  const Index n = form_.q.size();
  Vector residual(n + form_.h.size());
  residual << form_.q, point.s - form_.h;
  for (const auto& [row, column, value] : form_.p) residual[row] += value * point.x[column];
  for (const auto& [row, column, value] : form_.g) {
    residual[column] += value * point.z[row];
    residual[n + row] += value * point.x[column];
  }
  return residual;
}

/// Each residual is set against the terms that cancel in it, and the duality gap against the objective.
double InteriorPoint::errorAt(const Point& point) const {
  const Index n = form_.q.size();
  const double unit = std::min(1.0, costScale_);
  Vector sizes(n + form_.h.size());
  sizes << form_.q.cwiseAbs().array() + unit, form_.h.cwiseAbs().array() + 1;
  double curved = 0;
  for (const auto& [row, column, value] : form_.p) {
    sizes[row] += std::abs(value * point.x[column]);
    curved += value * point.x[row] * point.x[column];
  }
  for (const auto& [row, column, value] : form_.g) {
    sizes[column] += std::abs(value * point.z[row]);
    sizes[n + row] += std::abs(value * point.x[column]);
  }
  const double linear = form_.q.dot(point.x);
  const double gap = std::max(point.s.dot(point.z), std::abs(curved + linear + form_.h.dot(point.z)));
  const double residual = residualAt(point).cwiseQuotient(sizes).lpNorm<Eigen::Infinity>();
  const double error = residual + gap / (unit + std::abs(curved / 2 + linear));
  return std::isnan(error) ? infinity : error;
}

InteriorPoint::Point InteriorPoint::direction(const Vector& residual, const Vector& excess,
                                              bool isFirst) const {
  const Index count = inequalities();
  const auto z = point_.z.tail(count);
  Vector right = -residual;
  right.tail(count) += excess.cwiseQuotient(z);
  Vector weights = Vector::Zero(form_.h.size());
  weights.tail(count) = point_.s.tail(count).cwiseQuotient(z);
  const Vector solved = isFirst ? system_->factorAndSolve(weights, right) : system_->solve(right);
  Point change{solved.head(form_.q.size()), solved.tail(form_.h.size()), Vector::Zero(form_.h.size())};
  change.s.tail(count) = -(excess + point_.s.tail(count).cwiseProduct(change.z.tail(count))).cwiseQuotient(z);
  return change;
}

double InteriorPoint::longestStep(const Point& change) const {
  double length = infinity;
  for (Index k = form_.equations; k < form_.h.size(); ++k) {
    if (change.s[k] < 0) length = std::min(length, -point_.s[k] / change.s[k]);
    if (change.z[k] < 0) length = std::min(length, -point_.z[k] / change.z[k]);
  }
  return length;
}

bool InteriorPoint::step() {
  if (bestError_ < 1e-12 || stepsSinceBest_ > (bestError_ < 1e-8 ? 2 : 60)) return false;
  const Index count = inequalities();

  // The predictor aims the products at zero. How far it gets says how much centring the corrector needs.
  const Vector residual = residualAt(point_);
  const Vector products = point_.s.tail(count).cwiseProduct(point_.z.tail(count));
  Point change = direction(residual, products, true);
  if (count > 0) {
    const double reach = std::min(1.0, longestStep(change));
    const double share = (point_.s + reach * change.s).dot(point_.z + reach * change.z) / products.sum();
    const double target = std::min(share * share * share, 1.0) * products.mean();
    const Vector overshoot =
        (reach < 0.1 ? reach : 1) * change.s.tail(count).cwiseProduct(change.z.tail(count));
    change = direction(residual, (products + overshoot).array() - target, false);
  }
  const double length = std::min(1.0, 0.99 * longestStep(change));
  point_ = {point_.x + length * change.x, point_.z + length * change.z, point_.s + length * change.s};

  const double error = errorAt(point_);
  stepsSinceBest_ = error < 0.9 * bestError_ ? 0 : stepsSinceBest_ + 1;
  if (error < bestError_) std::tie(best_, bestError_) = std::tie(point_, error);
  return error < infinity;
}

void InteriorPoint::polish() {
  constexpr double dropped = 1e30;  // as a weight, it holds a multiplier at zero
  const Index n = form_.q.size();
  const Index m = form_.h.size();
  Vector weights = Vector::Zero(m);
  for (Index k = form_.equations; k < m; ++k) weights[k] = best_.z[k] > best_.s[k] ? 0 : dropped;
  // A guess can be wrong where slack and multiplier both vanish. It is corrected a few times.
  for (int round = 0; round < 4 && bestError_ < 1e-3; ++round) {
    Point point{best_.x, (weights.array() == 0).select(best_.z, 0.0), Vector::Zero(m)};
    Vector right = -residualAt(point);
    right.tail(m) = (weights.array() == 0).select(right.tail(m), 0.0);
    const Vector change = system_->factorAndSolve(weights, right);
    point.x += change.head(n);
    point.z = (weights.array() == 0).select(point.z + change.tail(m), 0.0);
    const Vector slacks = -residualAt(point).tail(m);
    const double dust = 1e-11 * point.z.lpNorm<Eigen::Infinity>();
    for (Index k = form_.equations; k < m; ++k) {
      if (weights[k] > 0) point.s[k] = std::max(slacks[k], 0.0);
      if (weights[k] > 0 ? slacks[k] < 0 : point.z[k] < 0) weights[k] = dropped - weights[k];
      if (point.z[k] < std::min(dust, 1e-11)) point.z[k] = 0;
    }
    if (const double error = errorAt(point); error <= std::max(bestError_, 1e-10)) {
      std::tie(best_, bestError_) = std::tie(point, error);
      return;
    }
  }
}

}  // namespace optlab
