#pragma once

// A pair rule is a generic function of two arrays of numbers, as a map's rule is of numbers.
#include <algorithm>

#include "compute/device.hpp"
#include "compute/elementwise.hpp"

namespace optlab {
namespace detail {

template <std::size_t Count, class Make>
[[gnu::always_inline]] inline auto arrayOf(Make make) {
  return [&]<std::size_t... K>(std::index_sequence<K...>) { return std::array{make(K)...}; }(std::make_index_sequence<Count>());
}

template <std::size_t Own, std::size_t Other, class Rule>
Program tracePair(Rule rule) {
  Graph graph;
  const auto own = arrayOf<Own>([&](std::size_t k) { return graph.input(static_cast<int>(k)); });
  const auto other = arrayOf<Other>([&](std::size_t k) { return graph.input(static_cast<int>(Own + k)); });
  return {rule(own, other), Own + Other};
}

/// The rule's terms for row j of the others, with one row of `own` in each lane.
template <std::size_t Own, std::size_t Other, class Rule>
auto termsOf(Rule rule, const float* const* own, const float* const* others) {
  return [rule, mine = arrayOf<Own>([=](std::size_t k) { return Lanes::load_unaligned(own[k]); }),
          columns = arrayOf<Other>([=](std::size_t k) { return others[k]; })](int j) {
    return rule(mine, arrayOf<Other>([&](std::size_t k) { return Lanes(columns[k][j]); }));
  };
}

}  // namespace detail

/// `rule` takes arrays of `Own` and `Other` numbers, and gives an array of terms.
template <std::size_t Own, std::size_t Other, class Rule>
PairRule pairRuleOf(Rule rule) {
  const auto kernel = [rule](const float* const* own, const float* const* others, int count, float* const* results) {
    const auto terms = detail::termsOf<Own, Other>(rule, own, others);
    constexpr std::size_t outputs = std::tuple_size_v<decltype(terms(0))>;
    const auto zeros = detail::arrayOf<outputs>([](std::size_t) { return Lanes(0); });
    auto totals = zeros;
    // In blocks, so that small terms are not lost in a large total.
    for (int first = 0; first < count; first += 256) {
      auto sums = zeros;
      for (int j = first; j < std::min(first + 256, count); ++j) {
        const auto each = terms(j);
        sums = detail::arrayOf<outputs>([&](std::size_t k) { return sums[k] + each[k]; });
      }
      totals = detail::arrayOf<outputs>([&](std::size_t k) { return totals[k] + sums[k]; });
    }
    for (std::size_t k = 0; k < outputs; ++k) totals[k].store_unaligned(results[k]);
  };
  return {detail::tracePair<Own, Other>(rule), kernel};
}

/// The same for log Σ exp(term), where the rule gives one term. The largest is taken out first.
template <std::size_t Own, std::size_t Other, class Rule>
PairRule logSumRuleOf(Rule rule) {
  const auto kernel = [rule](const float* const* own, const float* const* others, int count, float* const* results) {
    const auto terms = detail::termsOf<Own, Other>(rule, own, others);
    Lanes top = terms(0)[0];
    for (int j = 1; j < count; ++j) top = larger(top, terms(j)[0]);
    Lanes sum(0);
    for (int j = 0; j < count; ++j) sum += powerOfTwo(std::numbers::log2e_v<float> * (terms(j)[0] - top));
    (top + xsimd::log(sum)).store_unaligned(results[0]);
  };
  return {detail::tracePair<Own, Other>(rule), kernel, true};
}

}  // namespace optlab
