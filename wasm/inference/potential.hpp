#pragma once

#include "compute/device.hpp"
#include "core/linear_algebra.hpp"
#include "formula/formula.hpp"

namespace optlab {

/// V(x) = own(x) + Σ log(1 + exp(−a · x)), over the rows a. The density is proportional to exp(−V).
struct Potential {
  static constexpr int mostDimensions = 3;

  int dimension = 0;
  std::function<Expr(Graph&, std::span<const Expr>)> own;
  Matrix rows;
};

Potential typedPotential(const Formula& formula);

/// Of a logistic regression's coefficients, with y in {0, 1} and independent N(0, priorSd²) priors.
Potential logisticPotential(const Matrix& x, const Vector& y, double priorSd);

/// One row's share of −∇V and then, if wanted, of −V.
PairRule logisticTerm(int dimension, bool hasValue);

/// Calls `use` with the dimension as a constant.
template <class Use>
auto withDimension(int dimension, Use use) {
  if (dimension == 1) return use(std::integral_constant<std::size_t, 1>());
  if (dimension == 2) return use(std::integral_constant<std::size_t, 2>());
  return use(std::integral_constant<std::size_t, Potential::mostDimensions>());
}

}  // namespace optlab
