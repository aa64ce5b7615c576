#include "formula/formula.hpp"

#include "formula/differentiate.hpp"
#include "formula/evaluator.hpp"
#include "formula/properties.hpp"

namespace optlab {

Expr Formula::trace(Graph& graph, std::span<const Expr> arguments) const {
  std::vector<Expr> stack;
  for (const Term& term : syntax_) {
    if (operandCount(term.op) == 0) {
      stack.push_back(term.kind == Term::Kind::Variable ? arguments[term.variable]
                                                        : graph.constant(term.value));
      continue;
    }
    const Expr last = stack.back();
    if (operandCount(term.op) == 2) stack.pop_back();
    stack.back() = record(term.op, stack.back(), last);
    if (term.kind == Term::Kind::Call) stack.back() = term.value * stack.back();
  }
  return stack.back();
}

bool Formula::hasKinkAt(std::span<const double> point) const {
  Graph graph;
  const Expr test = atKink(trace(graph, graph.inputs(dimension_)));
  Evaluator evaluator({{&test, 1}, dimension_});
  evaluator.run(point);
  return evaluator.output(0) != 0;
}

Program Formula::valueProgram() const {
  Graph graph;
  const Expr value = trace(graph, graph.inputs(dimension_));
  return {{&value, 1}, dimension_};
}

Program Formula::gradientProgram() const {
  Graph graph;
  const auto x = graph.inputs(dimension_);
  const Expr value = trace(graph, x);
  auto outputs = gradientOf(value, x);
  outputs.insert(outputs.begin(), value);
  return {outputs, dimension_};
}

Program Formula::curvatureProgram() const {
  Graph graph;
  const auto x = graph.inputs(dimension_);
  const auto direction = graph.inputs(dimension_, dimension_);
  const auto gradient = gradientOf(trace(graph, x), x);
  Expr slope = graph.constant(0);  // ∇f · v, whose gradient is Hv
  for (int i = 0; i < dimension_; ++i) slope = slope + gradient[i] * direction[i];
  return {gradientOf(slope, x), 2 * dimension_};
}

}  // namespace optlab
