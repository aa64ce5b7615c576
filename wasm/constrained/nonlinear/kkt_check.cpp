#include "constrained/nonlinear/kkt_check.hpp"

#include "constrained/nonlinear/quadratic_program.hpp"

namespace optlab {
namespace {

std::vector<int> boundariesWithin(const Linearisation& point, double reach) {
  std::vector<int> near;
  for (int i = 0; i < point.values.size(); ++i) {
    if (std::abs(point.values[i]) <= reach * point.gradients.row(i).norm()) near.push_back(i);
  }
  return near;
}

/// The multipliers that minimise ‖∇f + Nᵀλ‖, with or without the signs that inequalities need.
Vector balancing(const NonlinearModel& model, const Linearisation& point, const std::vector<int>& binding,
                 bool keepsSigns) {
  const Matrix normals = point.gradients(binding, Eigen::placeholders::all);
  const Matrix gram = normals * normals.transpose();
  const Vector slopes = normals * point.objective.gradient;
  if (!keepsSigns) return -solveSymmetric(gram, slopes);
  QuadraticModel fit;
  for (int k = 0; k < slopes.size(); ++k) {
    fit.linear.add(
        Variable{.cost = slopes[k], .lower = model.constraints()[binding[k]].isEquation ? -infinity : 0});
    for (int other = 0; other < slopes.size(); ++other) fit.quadratic.push_back({k, other, gram(k, other)});
  }
  return solveQuadratic(fit).solution;
}

}  // namespace

KktCheck checkKkt(NonlinearModel& model, const Vector& near, double reach) {
  Linearisation point = model.at(near);
  if (!point.isFinite()) return {.point = near};
  Vector attracting = Vector::Zero(point.values.size());
  attracting(boundariesWithin(point, reach)).setOnes();
  Linearisation moved = point;
  for (int round = 0; round < 6 && reach > 0 && attracting.any() && moved.isFinite(); ++round)
    moved = model.at(moved.steppedOnto(attracting, Vector::Zero(near.size())));
  if (moved.isFinite() && (moved.objective.x - near).norm() <= 3 * reach) point = std::move(moved);

  const Vector& gradient = point.objective.gradient;
  // A gradient is nothing only beside the size that it has nearby, whatever the objective's units.
  const Vector aside = model.beside(near, 1).objective.gradient;
  const double dust = 1e-8 * (aside.allFinite() ? std::min(1.0, aside.norm()) : 1);
  KktCheck check{.point = point.objective.x,
                 .objective = model.sign() * point.objective.value,
                 .values = point.values,
                 .multipliers = Vector::Zero(point.values.size()),
                 .binding = boundariesWithin(point, 1e-7 * (1 + near.norm())),
                 .pull = -gradient,
                 .isDefined = true};
  check.values(check.binding).setZero();
  const auto balance = [&](bool keepsSigns) {
    if (!check.binding.empty())
      check.multipliers(check.binding) = balancing(model, point, check.binding, keepsSigns);
    check.imbalance = (gradient + point.gradients.transpose() * check.multipliers).norm();
    check.isStationary = check.imbalance <= 1e-6 * gradient.norm() + dust;
  };
  // With more boundaries than dimensions, some multipliers may have the right signs and others not.
  balance(true);
  if (!check.isStationary) balance(false);
  if (check.isStationary) check.imbalance = 0;

  check.pushes = check.multipliers.asDiagonal() * point.gradients;
  const Vector violations = model.violations(check.values);
  for (int i = 0; i < violations.size(); ++i) {
    if (check.pushes.row(i).norm() <= dust + 1e-8 * gradient.norm()) check.multipliers[i] = 0;
    if (violations[i] > 0) check.broken.push_back(i);
    if (!model.constraints()[i].isEquation && check.multipliers[i] < 0) check.wronglySigned.push_back(i);
  }
  return check;
}

}  // namespace optlab
