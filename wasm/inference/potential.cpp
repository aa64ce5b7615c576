#include "inference/potential.hpp"

#include "compute/pair_rule.hpp"

namespace optlab {
namespace {

template <bool HasValue, class Number, std::size_t D>
[[gnu::always_inline]] inline auto rowTerm(const std::array<Number, D>& x, const std::array<Number, D>& a,
                                           auto twoTo) {
  using std::log;
  Number bits = (std::numbers::log2e * x[0]) * a[0];  // the margin a · x, over log 2
  for (std::size_t k = 1; k < D; ++k) bits = bits + (std::numbers::log2e * x[k]) * a[k];
  const Number miss = 1.0 / (1.0 + twoTo(withinRange(bits)));  // the chance of the other label
  return detail::arrayOf<D + (HasValue ? 1 : 0)>([&](std::size_t k) {
    if (k < D) return miss * a[k];
    // log(1 + e⁻ᵐ) = max(−m, 0) − log of the larger chance
    return log(larger(miss, 1.0 - miss)) - std::numbers::ln2 * larger(-bits, like(bits, 0));
  });
}

/// A constant term changes no density, but in 32 bits a large one would round away MALA's differences of V.
Expr withoutConstantTerms(Expr value) {
  if (value.constant()) return value.graph->constant(0);
  const Op op = value.op();
  if (op == Op::Add || op == Op::Subtract)
    return record(op, withoutConstantTerms(value.a()), withoutConstantTerms(value.b()));
  if (op == Op::Negate) return -withoutConstantTerms(value.a());
  if (op == Op::Multiply && value.a().constant()) return value.a() * withoutConstantTerms(value.b());
  if ((op == Op::Multiply || op == Op::Divide) && value.b().constant())
    return record(op, withoutConstantTerms(value.a()), value.b());
  return value;
}

}  // namespace

Potential typedPotential(const Formula& formula) {
  return {formula.dimension(), [formula](Graph& graph, std::span<const Expr> x) {
            return withoutConstantTerms(formula.trace(graph, x));
          }};
}

Potential logisticPotential(const Matrix& x, const Vector& y, double priorSd) {
  const auto prior = [priorSd](Graph& graph, std::span<const Expr> coefficients) {
    Expr sum = graph.constant(0);
    for (const Expr each : coefficients) sum = sum + square(each);
    return sum / (2 * priorSd * priorSd);
  };
  return {static_cast<int>(x.cols()), prior, x.array().colwise() * (2 * y.array() - 1)};
}

PairRule logisticTerm(int dimension, bool hasValue) {
  return withDimension(dimension, [=](auto d) {
    return hasValue ? pairRuleOf<d, d>(
                          [](const auto& x, const auto& a, auto twoTo) { return rowTerm<true>(x, a, twoTo); })
                    : pairRuleOf<d, d>([](const auto& x, const auto& a, auto twoTo) {
                        return rowTerm<false>(x, a, twoTo);
                      });
  });
}

}  // namespace optlab
