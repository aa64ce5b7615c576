#pragma once

// A rule is a generic function of numbers. On SIMD lanes or doubles it is the CPU's loop, and on Exprs it
// leaves the graph that the GPU's shader is printed from.
#include <algorithm>
#include <tuple>

#include "compute/operations.hpp"
#include "core/lanes.hpp"

namespace optlab {

/// 1 if a < b, else 0.
inline double isBelow(double a, double b) { return a < b ? 1 : 0; }
inline Lanes isBelow(Lanes a, Lanes b) { return xsimd::select(a < b, Lanes(1), Lanes(0)); }
inline Expr isBelow(Expr a, Expr b) { return record(Op::Less, a, b); }

inline double larger(double a, double b) { return a < b ? b : a; }
inline Lanes larger(Lanes a, Lanes b) { return xsimd::max(a, b); }
inline Expr larger(Expr a, Expr b) { return record(Op::Max, a, b); }

inline double exponential(double x) { return std::exp(x); }
inline Expr exponential(Expr x) { return exp(x); }

inline double powerOfTwo(double x) { return std::exp2(x); }
inline Expr powerOfTwo(Expr x) { return exp(std::numbers::ln2 * x); }

/// For an exponent. WGSL does not say what an overflow gives, and on the CPU none can happen.
template <class Number>
Number withinRange(Number x) {
  if constexpr (std::is_same_v<Number, Expr>) {
    return record(Op::Min, x, 80.0);
  } else {
    return x;
  }
}

/// A constant of the same kind as `other`.
template <class Number>
Number like(const Number& other, double value) {
  if constexpr (std::is_same_v<Number, Expr>) {
    return other.graph->constant(value);
  } else if constexpr (std::is_same_v<Number, Lanes>) {
    return {static_cast<float>(value)};
  } else {
    return value;
  }
}

namespace detail {

template <class Number, std::size_t... K, class Scalar, class Rule>
void runRule(Rule rule, const Scalar* const* inputs, const int* masks, Scalar* const* outputs, int count,
             std::index_sequence<K...> /*each*/) {
  constexpr bool isSimd = std::is_same_v<Number, Lanes>;
  const auto load = [](const Scalar* from) {
    if constexpr (isSimd) {
      return Lanes::load_unaligned(from);
    } else {
      return *from;
    }
  };
  const std::array from{inputs[K]...};
  const std::array advances{masks[K]...};
  // A copy, or each store would oblige the compiler to read these again.
  std::array<Scalar*, std::tuple_size_v<decltype(rule(load(from[K])...))>> to;
  std::copy_n(outputs, to.size(), to.begin());
  for (int i = 0; i < count; i += isSimd ? static_cast<int>(Lanes::size) : 1) {
    const auto results = rule(load(from[K] + (i & advances[K]))...);
    for (std::size_t k = 0; k < results.size(); ++k) {
      if constexpr (isSimd) {
        results[k].store_unaligned(to[k] + i);
      } else {
        to[k][i] = results[k];
      }
    }
  }
}

}  // namespace detail

/// `rule` takes a number for each input, and gives a std::array with one for each output.
template <std::size_t Count, class Rule>
Map mapOf(const std::array<Tensor, Count>& inputs, std::vector<Tensor> outputs, Rule rule) {
  constexpr auto each = std::make_index_sequence<Count>();
  Graph graph;
  std::array<Expr, Count> traced;
  for (std::size_t k = 0; k < Count; ++k) traced[k] = graph.input(static_cast<int>(k));
  return {{inputs.begin(), inputs.end()},
          std::move(outputs),
          Program(std::apply(rule, traced), Count),
          [=](auto... arguments) { detail::runRule<Lanes>(rule, arguments..., each); },
          [=](auto... arguments) { detail::runRule<double>(rule, arguments..., each); }};
}

}  // namespace optlab
