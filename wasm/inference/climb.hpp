#pragma once

#include "smooth/problem.hpp"

namespace optlab {

/// By differences of the gradient. `function` gives an Iterate.
template <class Function>
Matrix hessianByDifferences(Function& function, const Iterate& here) {
  const Index size = here.x.size();
  Matrix hessian(size, size);
  for (Index k = 0; k < size; ++k)
    hessian.col(k) = 1e6 * (function(here.x + 1e-6 * Vector::Unit(size, k)).gradient - here.gradient);
  return (hessian + hessian.transpose()) / 2;
}

/// Newton's method uphill, with the Hessian's eigenvalues made negative. It stops beyond `reach`.
template <class Function>
Vector climb(Function function, Vector x, int iterations, double reach = HUGE_VAL) {
  for (int iteration = 0; iteration < iterations && x.norm() < reach; ++iteration) {
    const Iterate here = function(x);
    const Matrix hessian = hessianByDifferences(function, here);
    if (!hessian.allFinite()) break;
    const auto [values, vectors] = spectrumOf(hessian);
    Vector step =
        vectors * (vectors.transpose() * here.gradient).cwiseQuotient(values.cwiseAbs().cwiseMax(1e-12));
    const double floor = 1e-13 * (1 + std::abs(here.value));
    while (step.dot(here.gradient) > floor && !(function(x + step).value > here.value)) step /= 2;
    if (!(step.dot(here.gradient) > floor)) break;
    x += step;
  }
  return x;
}

}  // namespace optlab
