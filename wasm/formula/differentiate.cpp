#include "formula/differentiate.hpp"

#include <utility>

namespace optlab {
namespace {

/// factor · term. Keeping the constant apart lets the many constants of the chain rule multiply into one.
struct Adjoint {
  double factor;
  Expr term;

  Adjoint scaled(double by) const { return {.factor = factor * by, .term = term}; }
  Adjoint times(Expr by) const {
    if (const auto value = by.constant()) return scaled(*value);
    return {.factor = factor, .term = term * by};
  }
  Adjoint over(Expr by) const {
    if (const auto value = by.constant()) return scaled(1 / *value);
    return {.factor = factor, .term = term / by};
  }
  Adjoint where(Expr condition) const {
    return {.factor = factor, .term = record(Op::Keep, condition, term)};
  }
  Expr value() const { return factor * term; }

  Adjoint operator+(const Adjoint& other) const {
    if (factor == other.factor) return {.factor = factor, .term = term + other.term};
    if (factor == -other.factor) return {.factor = factor, .term = term - other.term};
    return {.factor = 1, .term = value() + other.value()};
  }
};

using Share = std::optional<Adjoint>;

/// What y = op(a) passes back to a: its own adjoint times dy/da.
Share shareOfOperand(Expr y, const Adjoint& adjoint) {
  const Expr a = y.a();
  switch (y.op()) {
    case Op::Negate: return adjoint.scaled(-1);
    case Op::Square: return adjoint.times(a).scaled(2);
    case Op::Sqrt: return adjoint.over(y).scaled(0.5);
    case Op::Exp: return adjoint.times(y);
    case Op::Log: return adjoint.over(a);
    case Op::Sin: return adjoint.times(record(Op::Cos, a));
    case Op::Cos: return adjoint.times(record(Op::Sin, a)).scaled(-1);
    case Op::Tan: return adjoint.times(1.0 + square(y));
    case Op::Asin: return adjoint.over(sqrt(1.0 - square(a)));
    case Op::Acos: return adjoint.over(sqrt(1.0 - square(a))).scaled(-1);
    case Op::Atan: return adjoint.over(1.0 + square(a));
    case Op::Sinh: return adjoint.times(record(Op::Cosh, a));
    case Op::Cosh: return adjoint.times(record(Op::Sinh, a));
    case Op::Tanh: return adjoint.times(1.0 - square(y));
    case Op::Sigmoid: return adjoint.times(y * record(Op::Sigmoid, -a));
    case Op::Abs: return adjoint.times(record(Op::Sign, a));
    default: return {};  // flat wherever it has a slope
  }
}

/// The same for y = op(a, b).
std::pair<Share, Share> sharesOfOperands(Expr y, const Adjoint& adjoint) {
  const Expr a = y.a();
  const Expr b = y.b();
  const auto either = [&](Expr isA) { return std::pair(adjoint.where(isA), adjoint.where(1.0 - isA)); };
  switch (y.op()) {
    case Op::Add: return {adjoint, adjoint};
    case Op::Subtract: return {adjoint, adjoint.scaled(-1)};
    case Op::Multiply: return {adjoint.times(b), adjoint.times(a)};
    case Op::Divide: return {adjoint.over(b), adjoint.times(y).over(b).scaled(-1)};
    case Op::Power:
      // 0ᵇ is 0 for every b > 0, so its slope in b is 0, and not 0 · log 0.
      return {adjoint.times(b).times(record(Op::Power, a, b - 1.0)),
              adjoint.times(y).times(a.constant() > 0.0 ? log(a) : record(Op::Keep, y, log(a)))};
    case Op::Min: return either(record(Op::Less, a, b));
    case Op::Max: return either(record(Op::Less, b, a));
    case Op::LogAddExp:
      return {adjoint.times(record(Op::Sigmoid, a - b)), adjoint.times(record(Op::Sigmoid, b - a))};
    case Op::Keep: return {std::nullopt, adjoint.where(a)};
    default: return {};
  }
}

}  // namespace

std::vector<Expr> gradientOf(Expr value, std::span<const Expr> inputs) {
  Graph& graph = *value.graph;
  std::vector<Share> adjoints(graph.nodes().size());
  const auto pass = [&](Expr to, const Share& share) {
    if (!share || to.constant()) return;
    Share& sum = adjoints[to.id];
    sum = sum ? *sum + *share : *share;
  };

  pass(value, Adjoint{.factor = 1, .term = graph.constant(1)});
  for (int id = value.id; id >= 0; --id) {
    const Expr y{.graph = &graph, .id = id};
    const Share adjoint = adjoints[id];
    if (!adjoint) continue;
    if (operandCount(y.op()) == 1) pass(y.a(), shareOfOperand(y, *adjoint));
    if (operandCount(y.op()) == 2) {
      const auto [forA, forB] = sharesOfOperands(y, *adjoint);
      pass(y.a(), forA);
      pass(y.b(), forB);
    }
  }

  std::vector<Expr> gradient;
  for (const Expr input : inputs) {
    const Share& adjoint = adjoints[input.id];
    gradient.push_back(adjoint ? adjoint->value() : graph.constant(0));
  }
  return gradient;
}

}  // namespace optlab
