#include "constrained/nonlinear/nonlinear_model.hpp"

#include <algorithm>

#include "constrained/files/lines.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "formula/plain_text.hpp"

namespace optlab {
namespace {

/// Appends the one constraint of a ≤ b, or the two of a ≤ b ≤ c.
void readComparison(std::string_view typed, const Variables& variables,
                    std::vector<NonlinearConstraint>& constraints) {
  const auto fail = [&](const std::string& reason) {
    throw InputError("constraints", inQuotes(typed) + ": " + reason);
  };
  if (std::ssize(constraints) >= limits::nonlinearConstraints)
    fail("There can be at most " + counted(limits::nonlinearConstraints, "constraint") + ".");
  const std::string plain = PlainText(typed).bytes;
  std::vector<std::string> sides;
  std::vector<std::string> relations;
  for (std::size_t start = 0;;) {
    const std::size_t at = plain.find_first_of("<>=", start);
    sides.emplace_back(trimmed(std::string_view(plain).substr(start, at - start)));
    if (at == std::string::npos) break;
    start = std::min(plain.find_first_not_of("<>=", at), plain.size());
    relations.push_back(plain.substr(at, start - at));
    if (!isOneOf(relations.back(), {"<=", ">=", "=", "=="})) fail("Compare with <=, >= or =.");
  }
  if (relations.empty()) fail("A constraint needs <=, >= or =.");
  if (const std::size_t comma = sides[0].find(',');
      comma != std::string::npos && !sides[0].contains('(') && isLetter(sides[0][0])) {
    const std::string rest = plain.substr(plain.find_first_of("<>="));  // x, y >= 0
    readComparison(sides[0].substr(0, comma) + rest, variables, constraints);
    return readComparison(std::string(trimmed(sides[0].substr(comma + 1))) + rest, variables, constraints);
  }

  try {
    for (const std::string& side : sides) parse(side, variables, "constraints");
    for (std::size_t k = 0; k < relations.size(); ++k) {
      const char direction = relations[k][0];
      const std::size_t lesser = direction == '>' ? k + 1 : k;
      const std::string sign = direction == '<' ? " ≤ " : direction == '>' ? " ≥ " : " = ";
      const std::string difference = "(" + sides[lesser] + ")-(" + sides[2 * k + 1 - lesser] + ")";
      constraints.push_back(
          {sides[k] + sign + sides[k + 1], Formula(difference, variables, "constraints"), direction == '='});
    }
  } catch (const InputError& error) {
    fail(error.what());
  }
}

bool isConvexQuadratic(FormulaProblem& function, int dimension, bool mustBeLinear) {
  if (!function.isQuadratic()) return false;
  const Vector eigenvalues = symmetricEigenvalues(function.hessian(Vector::Zero(dimension)));
  return mustBeLinear ? eigenvalues.isZero(0) : eigenvalues.minCoeff() >= -1e-14 * eigenvalues.maxCoeff();
}

}  // namespace

NonlinearModel::NonlinearModel(std::string_view formula, std::string_view constraints,
                               const Variables& variables, bool maximise)
    : formula_(formula, variables), sign_(maximise ? -1 : 1), objective_(formula_, sign_) {
  while (!constraints.empty()) {
    const std::size_t length = std::min(constraints.find_first_of(";\r\n"), constraints.size());
    if (const auto typed = trimmed(constraints.substr(0, length)); !typed.empty())
      readComparison(typed, variables, constraints_);

    constraints.remove_prefix(std::min(length + 1, constraints.size()));
  }
  for (const NonlinearConstraint& constraint : constraints_) functions_.emplace_back(constraint.formula);
}

Linearisation NonlinearModel::at(const Vector& x) {
  Linearisation point{objective_.at(x), Vector(constraintCount()), Matrix(constraintCount(), x.size())};
  for (Index i = 0; i < constraintCount(); ++i) {
    const Iterate constraint = functions_[i].at(x);
    point.values[i] = constraint.value;
    point.gradients.row(i) = constraint.gradient;
  }
  return point;
}

Matrix Linearisation::normals(const Vector& held, const Vector& still) const {
  return held.asDiagonal() * (gradients - (gradients * still) * still.transpose());
}

Vector Linearisation::steppedOnto(const Vector& held, const Vector& still) const {
  const Matrix rows = normals(held, still);
  return objective.x - rows.transpose() * solveSymmetric(rows * rows.transpose(), held.cwiseProduct(values));
}

Linearisation NonlinearModel::beside(const Vector& x, double scale) {
  return at(x + scale * Vector::LinSpaced(x.size(), 0.3, 0.5));
}

Linearisation NonlinearModel::restored(const Vector& x, Vector& held, const Vector& still) {
  Linearisation point = at(x);
  for (int round = 0; round < 6 && point.isFinite(); ++round) {
    held = (violations(point.values).array() > 0).select(1.0, held);
    if (held.cwiseProduct(point.values).isZero(0)) break;
    point = at(point.steppedOnto(held, still));
  }
  return point;
}

Matrix NonlinearModel::hessian(const Vector& x, const Vector& multipliers) {
  Matrix sum = objective_.hessian(x);
  for (Index i = 0; i < constraintCount(); ++i) {
    if (multipliers[i] != 0) sum += multipliers[i] * functions_[i].hessian(x);
  }
  return sum;
}

Vector NonlinearModel::violations(const Vector& values) const {
  return Vector::NullaryExpr(values.size(), [&](Index i) {
    return constraints_[i].isEquation ? std::abs(values[i]) : std::max(values[i], 0.0);
  });
}

bool NonlinearModel::hasKinkAt(const Vector& x) const {
  return objective_.hasKinkAt(x) ||
         std::ranges::any_of(functions_, [&](const auto& each) { return each.hasKinkAt(x); });
}

bool NonlinearModel::hasConvexConstraints() {
  for (Index i = 0; i < constraintCount(); ++i) {
    if (!isConvexQuadratic(functions_[i], formula_.dimension(), constraints_[i].isEquation)) return false;
  }
  return true;
}

bool NonlinearModel::isConvex() {
  return hasConvexConstraints() && isConvexQuadratic(objective_, formula_.dimension(), false);
}

}  // namespace optlab
