#pragma once

// A pair rule is a generic function of two arrays of numbers, as a map's rule is of numbers.
#include <algorithm>

#include "compute/device.hpp"
#include "compute/elementwise.hpp"

namespace optlab {
namespace detail {

template <std::size_t Count, class Make>
[[gnu::always_inline]] inline auto arrayOf(Make make) {
  return [&]<std::size_t... K>(std::index_sequence<K...>) {
    return std::array{make(K)...};
  }(std::make_index_sequence<Count>());
}

template <std::size_t Own, std::size_t Other, class Rule>
Program tracePair(Rule rule) {
  Graph graph;
  const auto own = arrayOf<Own>([&](std::size_t k) { return graph.input(static_cast<int>(k)); });
  const auto other = arrayOf<Other>([&](std::size_t k) { return graph.input(static_cast<int>(Own + k)); });
  return {rule(own, other, [](Expr exponent) { return powerOfTwo(exponent); }), Own + Other};
}

/// The rule's terms for row j of the others, with one row of `own` in each lane.
template <std::size_t Own, std::size_t Other, class Rule>
auto termsOf(Rule rule, const float* const* own, const float* const* others) {
  return [rule, mine = arrayOf<Own>([=](std::size_t k) { return Lanes::load_unaligned(own[k]); }),
          columns = arrayOf<Other>([=](std::size_t k) { return others[k]; })](int j, auto twoTo) {
    return rule(mine, arrayOf<Other>([&](std::size_t k) { return Lanes(columns[k][j]); }), twoTo);
  };
}

constexpr int pairBlock = 256;
using PairBlock = std::array<Lanes, pairBlock>;

/// With `__restrict`, the constants stay in registers.
[[gnu::noinline]] inline void raiseTwoTo(Lanes* __restrict exponents, int count) {
  for (int j = 0; j < count; ++j) exponents[j] = powerOfTwo(exponents[j]);
}

}  // namespace detail

/// `rule` takes arrays of `Own` and `Other` numbers, and gives an array of terms. Its third argument is the
/// function 2ˣ, which it may call once.
///
/// One long chain of arithmetic would keep the processor waiting, so a block takes three short loops: the
/// exponents, their powers, and the terms. The first and last both call the rule, and the compiler drops what
/// each does not use.
template <std::size_t Own, std::size_t Other, class Rule>
PairRule pairRuleOf(Rule rule) {
  const auto kernel = [rule](const float* const* own, const float* const* others, int count,
                             float* const* results) {
    const auto terms = detail::termsOf<Own, Other>(rule, own, others);
    constexpr std::size_t outputs = std::tuple_size_v<decltype(terms(0, std::identity()))>;
    const auto zeros = detail::arrayOf<outputs>([](std::size_t) { return Lanes(0); });
    auto totals = zeros;
    detail::PairBlock powers;
    for (int first = 0; first < count; first += detail::pairBlock) {
      const int size = std::min(detail::pairBlock, count - first);
      int exponents = 0;
      for (int j = 0; j < size; ++j)
        terms(first + j, [&](Lanes exponent) { return powers[exponents++] = exponent; });
      detail::raiseTwoTo(powers.data(), exponents);
      auto sums = zeros;
      for (int j = 0; j < size; ++j) {
        const auto each = terms(first + j, [&](Lanes /*exponent*/) { return powers[j]; });
        sums = detail::arrayOf<outputs>([&](std::size_t k) { return sums[k] + each[k]; });
      }
      totals = detail::arrayOf<outputs>([&](std::size_t k) { return totals[k] + sums[k]; });
    }
    for (std::size_t k = 0; k < outputs; ++k) totals[k].store_unaligned(results[k]);
  };
  return {detail::tracePair<Own, Other>(rule), kernel};
}

/// The same for log Σ exp(term), where the rule gives one term. The largest so far is taken out first.
template <std::size_t Own, std::size_t Other, class Rule>
PairRule logSumRuleOf(Rule rule) {
  const auto kernel = [rule](const float* const* own, const float* const* others, int count,
                             float* const* results) {
    const auto terms = detail::termsOf<Own, Other>(rule, own, others);
    Lanes top = terms(0, std::identity())[0];
    Lanes sum(0);
    detail::PairBlock block;
    for (int first = 0; first < count; first += detail::pairBlock) {
      const int size = std::min(detail::pairBlock, count - first);
      const Lanes before = top;
      for (int j = 0; j < size; ++j) top = larger(top, block[j] = terms(first + j, std::identity())[0]);
      sum *= exponential(before - top);
      for (int j = 0; j < size; ++j) sum += exponential(block[j] - top);
    }
    (top + xsimd::log(sum)).store_unaligned(results[0]);
  };
  return {detail::tracePair<Own, Other>(rule), kernel, true};
}

}  // namespace optlab
