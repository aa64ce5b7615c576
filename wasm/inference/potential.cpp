#include "inference/potential.hpp"

#include "compute/pair_rule.hpp"

namespace optlab {
namespace {

template <bool HasValue, class Number, std::size_t D>
[[gnu::always_inline]] inline auto rowTerm(const std::array<Number, D>& x, const std::array<Number, D>& a) {
  using std::log;
  Number bits = (std::numbers::log2e * x[0]) * a[0];  // the margin a · x, over log 2
  for (std::size_t k = 1; k < D; ++k) bits = bits + (std::numbers::log2e * x[k]) * a[k];
  const Number slope = -1.0 / (1.0 + powerOfTwo(bits));
  return detail::arrayOf<D + (HasValue ? 1 : 0)>([&](std::size_t k) {
    if (k < D) return slope * a[k];
    return std::numbers::ln2 * larger(-bits, like(bits, 0)) + log(1.0 + powerOfTwo(-larger(bits, -bits)));
  });
}

}  // namespace

Potential typedPotential(const Formula& formula) {
  return {formula.dimension(), [formula](Graph& graph, std::span<const Expr> x) { return formula.trace(graph, x); }};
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
    return hasValue ? pairRuleOf<d, d>([](const auto& x, const auto& a) { return rowTerm<true>(x, a); })
                    : pairRuleOf<d, d>([](const auto& x, const auto& a) { return rowTerm<false>(x, a); });
  });
}

}  // namespace optlab
