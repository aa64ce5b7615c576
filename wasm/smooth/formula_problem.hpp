#pragma once

#include <optional>

#include "formula/evaluator.hpp"
#include "formula/formula.hpp"
#include "smooth/problem.hpp"

namespace optlab {

/// `sign` times a typed formula. Minimising it with sign −1 maximises the formula.
class FormulaProblem final : public Problem {
 public:
  explicit FormulaProblem(Formula formula, double sign = 1);

  void evaluate(Iterate& point) override;
  Matrix hessian(const Vector& x) override;
  bool hasKinkAt(const Vector& x) const override {
    return formula_.hasKinkAt({x.data(), static_cast<std::size_t>(x.size())});
  }
  bool isQuadratic() const override;

 private:
  Formula formula_;
  double sign_;
  Evaluator gradient_;
  std::optional<Evaluator> curvature_;  // built when first needed
};

}  // namespace optlab
