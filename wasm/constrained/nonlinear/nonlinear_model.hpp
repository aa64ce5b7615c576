#pragma once

#include <string_view>
#include <vector>

#include "smooth/formula_problem.hpp"

namespace optlab {

/// g(x) ≤ 0, or g(x) = 0.
struct NonlinearConstraint {
  std::string text;
  Formula formula;
  bool isEquation;
};

/// A point, with everything of first order there.
struct Linearisation {
  Iterate objective;
  Vector values;     // of the constraints
  Matrix gradients;  // a row for each

  bool isFinite() const { return objective.isFinite() && values.allFinite() && gradients.allFinite(); }
  /// The gradients times `held`, without their part along `still`.
  Matrix normals(const Vector& held, const Vector& still) const;
  /// A Gauss–Newton step along those normals, onto the boundaries for which `held` is 1.
  Vector steppedOnto(const Vector& held, const Vector& still) const;
};

/// Minimise a typed formula under typed constraints. To maximise, it minimises minus the formula.
class NonlinearModel {
 public:
  /// `constraints` are comparisons of formulas, with semicolons or new lines between.
  NonlinearModel(std::string_view formula, std::string_view constraints, const Variables& variables,
                 bool maximise);
  NonlinearModel(std::string_view formula, std::string_view constraints, int dimension, bool maximise)
      : NonlinearModel(formula, constraints, Variables::coordinates(dimension), maximise) {}

  const Formula& formula() const { return formula_; }
  const std::vector<NonlinearConstraint>& constraints() const { return constraints_; }
  Index constraintCount() const { return std::ssize(constraints_); }
  double sign() const { return sign_; }

  Linearisation at(const Vector& x);
  /// A little way off, on no axis of symmetry. It gives the gradients' sizes, since they can vanish at x.
  Linearisation beside(const Vector& x, double scale);
  /// Of the Lagrangian, f + multipliers · g.
  Matrix hessian(const Vector& x, const Vector& multipliers);
  /// How far each constraint is from being met, given its value.
  Vector violations(const Vector& values) const;
  bool hasKinkAt(const Vector& x) const;
  /// Gauss–Newton steps from x onto the boundaries for which `held` is 1. A constraint that is broken on the
  /// way is then held too. No step has a part along `still`, which is a unit vector or zero.
  Linearisation restored(const Vector& x, Vector& held, const Vector& still);

  /// Whether convexity is plain from the formulas: quadratics that curve up, and linear equations.
  bool hasConvexConstraints();
  bool isConvex();

 private:
  Formula formula_;
  double sign_;
  FormulaProblem objective_;
  std::vector<NonlinearConstraint> constraints_;
  std::vector<FormulaProblem> functions_;
};

}  // namespace optlab
