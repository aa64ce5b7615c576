#include "calculus/convexity_rules.hpp"

#include "core/linear_algebra.hpp"
#include "formula/differentiate.hpp"
#include "formula/evaluator.hpp"
#include "formula/properties.hpp"

namespace optlab {
namespace {

constexpr Bend affine{true, true};

Bend times(double factor, Bend bend) { return factor >= 0 ? bend : Bend{bend.isConcave, bend.isConvex}; }
Bend plus(Bend a, Bend b) { return {a.isConvex && b.isConvex, a.isConcave && b.isConcave}; }

Bend ofQuadratic(Expr value, std::span<const Expr> x) {
  const auto count = static_cast<int>(x.size());
  Evaluator gradient({gradientOf(value, x), count});
  const auto gradientAt = [&](const Vector& point) -> Vector {
    gradient.run(std::span(point.data(), x.size()));
    return Vector::NullaryExpr(count, [&](Index i) { return gradient.output(i); });
  };
  // So far out, the linear terms round away without harm.
  constexpr double far = 0x1p200;
  const Vector atZero = gradientAt(Vector::Zero(count));
  Matrix hessian(count, count);
  for (int j = 0; j < count; ++j) hessian.col(j) = (gradientAt(far * Vector::Unit(count, j)) - atZero) / far;
  if (!hessian.allFinite()) return {};
  const Vector scales = hessian.diagonal().unaryExpr(
      [](double entry) { return entry == 0 ? 1e8 : 1 / std::sqrt(std::abs(entry)); });
  const Vector eigenvalues = symmetricEigenvalues(scales.asDiagonal() * hessian * scales.asDiagonal());
  return {eigenvalues.minCoeff() >= -1e-14 * count, eigenvalues.maxCoeff() <= 1e-14 * count};
}

Bend ofPower(Bend base, double power) {
  if (power > 0 && power < 1) return {false, base.isConcave};
  const bool isEvenOrFractional = std::fmod(power, 2) == 0 || std::fmod(power, 1) != 0;
  return {power > 1 && isEvenOrFractional && base.isAffine(), false};
}

Bend composed(Expr value, Bend a, Bend b) {
  const auto [left, right] = std::pair(value.a().constant(), value.b().constant());
  switch (value.op()) {
    case Op::Add: return plus(a, b);
    case Op::Subtract: return plus(a, times(-1, b));
    case Op::Negate: return times(-1, a);
    case Op::Multiply: return left ? times(*left, b) : right ? times(*right, a) : Bend{};
    case Op::Divide: return right ? times(*right, a) : Bend{};
    case Op::Power: return right ? ofPower(a, *right) : Bend{left > 0.0 && b.isAffine(), false};
    case Op::Square:
    case Op::Abs:
    case Op::Cosh: return {a.isAffine(), false};
    case Op::Exp: return {a.isConvex, false};
    case Op::Max:
    case Op::LogAddExp: return {a.isConvex && b.isConvex, false};
    case Op::Min: return {false, a.isConcave && b.isConcave};
    case Op::Log:
    case Op::Sqrt: return {false, a.isConcave};
    default: return {};
  }
}

}  // namespace

Bend bendOf(const Formula& formula) {
  Graph graph;
  const auto x = graph.inputs(formula.dimension());
  const Expr whole = formula.trace(graph, x);
  std::vector<Bend> bends;
  for (int id = 0; id <= whole.id; ++id) {
    const Expr value{&graph, id};
    bends.push_back(
        operandCount(value.op()) == 0 ? affine : composed(value, bends[value.a().id], bends[value.b().id]));
  }
  if (bends.back().isAffine()) return affine;
  if (isQuadratic(whole)) return ofQuadratic(whole, x);

  // A sum is its quadratic terms together, and each of the others.
  Expr quadratic = graph.constant(0);
  Bend rest = affine;
  for (std::vector<std::pair<double, Expr>> terms{{1, whole}}; !terms.empty();) {
    const auto [sign, term] = terms.back();
    terms.pop_back();
    if (term.op() == Op::Add || term.op() == Op::Subtract) {
      terms.insert(terms.end(), {{sign, term.a()}, {term.op() == Op::Add ? sign : -sign, term.b()}});
    } else if (isQuadratic(term)) {
      quadratic = quadratic + sign * term;
    } else {
      rest = plus(rest, times(sign, bends[term.id]));
    }
  }
  return plus(rest, ofQuadratic(quadratic, x));
}

}  // namespace optlab
