#include "smooth/formula_problem.hpp"

#include <utility>

#include "formula/properties.hpp"

namespace optlab {

FormulaProblem::FormulaProblem(Formula formula, double sign)
    : formula_(std::move(formula)), sign_(sign), gradient_(formula_.gradientProgram()) {}

void FormulaProblem::evaluate(Iterate& point) {
  gradient_.run({point.x.data(), static_cast<std::size_t>(point.x.size())});
  point.value = sign_ * gradient_.output(0);
  for (Index i = 0; i < point.x.size(); ++i) point.gradient[i] = sign_ * gradient_.output(i + 1);
  if (std::isnan(point.value)) point.gradient.setConstant(NAN);  // 1/x is no slope of log x at −1
}

Matrix FormulaProblem::hessian(const Vector& x) {
  if (!curvature_) curvature_.emplace(formula_.curvatureProgram());
  const Index n = x.size();
  std::vector<double> inputs(x.begin(), x.end());
  inputs.resize(2 * n);
  Matrix hessian = Matrix::Constant(n, n, NAN);
  gradient_.run(inputs);
  if (std::isnan(gradient_.output(0))) return hessian;
  for (Index j = 0; j < n; ++j) {  // column j is H eⱼ
    inputs[n + j] = 1;
    curvature_->run(inputs);
    inputs[n + j] = 0;
    for (Index i = j; i < n; ++i) hessian(i, j) = hessian(j, i) = sign_ * curvature_->output(i);
  }
  return hessian;
}

bool FormulaProblem::isQuadratic() const {
  Graph graph;
  return optlab::isQuadratic(formula_.trace(graph, graph.inputs(formula_.dimension())));
}

}  // namespace optlab
