// The rewrites that `record` applies. None changes where a formula is defined, so 0 · log(x) stays.
#include <numbers>

#include "formula/graph.hpp"

namespace optlab {
namespace {

using Rewrite = std::optional<Expr>;

/// Whole powers become products: faster, exact in their derivatives, and defined for negative bases on a GPU.
Expr wholePower(Expr base, int exponent) {
  if (exponent < 0) return 1.0 / wholePower(base, -exponent);
  if (exponent == 1) return base;
  const Expr even = square(wholePower(base, exponent / 2));
  return exponent % 2 == 0 ? even : even * base;
}

Rewrite rewritePower(Expr base, Expr exponent) {
  if (base.constant() == std::numbers::e) return exp(exponent);
  const auto power = exponent.constant();
  if (!power) return {};
  if (*power == 0) return base.graph->constant(1);
  if (*power == 0.5) return sqrt(base);
  if (*power == std::round(*power) && std::abs(*power) <= 64)
    return wholePower(base, static_cast<int>(*power));
  return {};
}

Rewrite rewriteProduct(Expr a, Expr b) {
  if (b.constant()) return b * a;
  if (a == b) return square(a);
  if (a.constant() == 1.0) return b;
  if (a.constant() && b.op() == Op::Multiply && b.a().constant()) {
    const Expr factor = a * b.a();
    if (std::isnormal(factor.node().constant)) return factor * b.b();
  }
  return {};
}

/// a / (1 + eᵘ) = a σ(−u), whose derivative does not become ∞/∞.
Rewrite rewriteQuotient(Expr a, Expr b) {
  if (b.constant() == 1.0) return a;
  if (b.op() != Op::Add || b.a().constant() != 1.0 || b.b().op() != Op::Exp) return {};
  const Expr sigmoid = record(Op::Sigmoid, -b.b().a());
  return a == b.b() ? record(Op::Sigmoid, a.a()) : a * sigmoid;
}

/// The logarithm of sums and products of exponentials, without forming them. A mixture of Gaussians
/// underflows in float32 only 14 standard deviations out, and log(1 + eˣ) overflows at x = 89.
Rewrite logarithmOfPositive(Expr value, int& budget) {
  if (--budget < 0) return {};
  switch (value.op()) {
    case Op::Constant: return value.node().constant > 0 ? Rewrite(log(value)) : std::nullopt;
    case Op::Exp: return value.a();
    case Op::Sigmoid: return -record(Op::LogAddExp, 0.0, -value.a());
    case Op::Cosh: return record(Op::LogAddExp, value.a(), -value.a()) - std::numbers::ln2;
    case Op::Add:
    case Op::Multiply:
    case Op::Divide: {
      const Rewrite a = logarithmOfPositive(value.a(), budget);
      const Rewrite b = a ? logarithmOfPositive(value.b(), budget) : std::nullopt;
      if (!a || !b) return {};
      if (value.op() == Op::Add) return record(Op::LogAddExp, *a, *b);
      return value.op() == Op::Multiply ? *a + *b : *a - *b;
    }
    default: return {};
  }
}

Rewrite rewrite(Op op, Expr a, Expr b) {
  switch (op) {
    case Op::Add:
      if (b.constant()) return b + a;  // constants go first
      return a.constant() == 0.0 ? Rewrite(b) : std::nullopt;
    case Op::Subtract:
      if (a.constant() == 1.0 && b.op() == Op::Sigmoid)
        return record(Op::Sigmoid, -b.a());  // no cancellation
      return b.constant() == 0.0 ? Rewrite(a) : std::nullopt;
    case Op::Multiply: return rewriteProduct(a, b);
    case Op::Divide: return rewriteQuotient(a, b);
    case Op::Power: return rewritePower(a, b);
    case Op::Negate: return a.op() == Op::Negate ? Rewrite(a.a()) : std::nullopt;
    case Op::Sqrt: return a.op() == Op::Square ? Rewrite(record(Op::Abs, a.a())) : std::nullopt;
    case Op::Keep:
      if (!a.constant()) return {};
      return a.constant() == 0.0 ? a : b;
    case Op::Log: {
      int budget = 1000;  // nodes to visit, which bounds the depth of the recursion too
      return logarithmOfPositive(a, budget);
    }
    default: return {};
  }
}

}  // namespace

Expr record(Op op, Expr a, Expr b) {
  Graph& graph = *a.graph;
  if (a.constant() && b.constant()) return graph.constant(operate(op, a.node().constant, b.node().constant));
  if (const Rewrite simpler = rewrite(op, a, b)) return *simpler;
  return graph.intern({.op = op, .a = a.id, .b = b.id});
}

}  // namespace optlab
