#include "inference/langevin.hpp"

#include "formula/differentiate.hpp"
#include "formula/evaluator.hpp"
#include "formula/properties.hpp"

namespace optlab {

Program langevinRule(const Formula& potential, double rate) {
  const int dimension = potential.dimension();
  Graph graph;
  const auto x = graph.inputs(dimension);
  const auto z = graph.inputs(dimension, dimension);
  const auto gradient = gradientOf(potential.trace(graph, x), x);

  std::vector<Expr> moved(dimension);
  for (int i = 0; i < dimension; ++i) moved[i] = langevinMove(x[i], gradient[i], z[i], rate);
  const Expr allowed = insideDomain(potential.trace(graph, moved));
  for (int i = 0; i < dimension; ++i) moved[i] = select(allowed, moved[i], x[i]);
  return {moved, 2 * dimension};
}

Vector langevinStep(const Formula& potential, double rate, const Vector& position, const Vector& noise) {
  std::vector<double> inputs(position.begin(), position.end());
  inputs.insert(inputs.end(), noise.begin(), noise.end());
  Evaluator rule(langevinRule(potential, rate));
  rule.run(inputs);
  return Vector::NullaryExpr(position.size(), [&](Index i) { return rule.output(i); });
}

}  // namespace optlab
