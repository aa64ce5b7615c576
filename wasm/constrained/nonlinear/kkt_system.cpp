#include "constrained/nonlinear/kkt_system.hpp"

namespace optlab {

KktSystem::KktSystem(const ConicForm& form, double balance)
    : variables_(form.q.size()), balance_(balance), curvatures_(Vector::Zero(variables_)) {
  const auto n = static_cast<int>(variables_);
  const auto size = static_cast<int>(n + form.h.size());
  std::vector<Eigen::Triplet<double>> entries;
  entries.reserve(size + form.p.size() + form.g.size());
  for (int k = 0; k < size; ++k) entries.emplace_back(k, k, 1);
  for (const auto& [row, column, value] : form.p) {
    if (row > column) entries.emplace_back(row, column, value);
    if (row == column) curvatures_[row] += value;
  }
  for (const auto& [row, column, value] : form.g) entries.emplace_back(n + row, column, value);
  lower_.resize(size, size);
  lower_.setFromTriplets(entries.begin(), entries.end());
  factors_.analyzePattern(lower_);
}

double KktSystem::sizeOf(const Vector& residual) const {
  return balance_ * residual.head(variables_).norm() + residual.tail(residual.size() - variables_).norm();
}

void KktSystem::factor(const Vector& weights, double shift) {
  shifts_.setConstant(lower_.rows(), -shift * balance_);
  shifts_.head(variables_).setConstant(shift / balance_);
  for (Index k = 0; k < lower_.rows(); ++k)
    lower_.valuePtr()[lower_.outerIndexPtr()[k]] =
        shifts_[k] + (k < variables_ ? curvatures_[k] : -weights[k - variables_]);
  factors_.factorize(lower_);
}

/// Too small a shift lets rounding spoil the factors, and too large a one cannot be refined away. Several are
/// tried until one solves the system well, and otherwise the best is kept.
Vector KktSystem::factorAndSolve(const Vector& weights, const Vector& right) {
  double best = 1e-6;
  double leastError = infinity;
  for (const double shift : {1e-10, 1e-13, 1e-8, 1e-16, 1e-6}) {
    factor(weights, shift);
    if (factors_.info() != Eigen::Success) continue;
    Vector solution = solve(right);
    const double error = sizeOf(residualOf(solution, right));
    if (error <= 1e-9 * sizeOf(right)) return solution;
    if (error < 0.5 * leastError) std::tie(best, leastError) = std::pair(shift, error);
  }
  factor(weights, best);
  return solve(right);
}

Vector KktSystem::residualOf(const Vector& solution, const Vector& right) const {
  Vector residual = right + shifts_.cwiseProduct(solution);
  residual.noalias() -= lower_.selfadjointView<Eigen::Lower>() * solution;
  return residual;
}

Vector KktSystem::solve(const Vector& right) const {
  Vector solution = Vector::Zero(right.size());
  Vector residual = right;
  for (int round = 0; round < 10 && factors_.info() == Eigen::Success; ++round) {
    const Vector next = solution + factors_.solve(residual);
    Vector left = residualOf(next, right);
    const double ratio = sizeOf(left) / sizeOf(residual);
    if (round == 0 || ratio < 1) solution = next;
    if (sizeOf(left) <= 1e-14 * sizeOf(right) || (round > 0 && !(ratio < 0.5))) break;
    residual = std::move(left);
  }
  return solution;
}

}  // namespace optlab
