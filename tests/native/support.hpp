#pragma once

#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <string>

#include "core/input_error.hpp"
#include "core/linear_algebra.hpp"

namespace optlab::testing {

inline Vector vector(std::initializer_list<double> values) {
  return Eigen::Map<const Vector>(values.begin(), std::ssize(values));
}

/// The reference files' rule: |got − expected| ≤ tolerance · max(1, |expected|).
void checkClose(double got, double expected, double tolerance);
void checkClose(const Matrix& got, const Matrix& expected, double tolerance);

/// The InputError that `action` must throw.
template <class Action>
InputError refusalOf(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error;
  }
  FAIL("it was accepted");
  return {"", ""};
}

inline bool mentions(const std::string& message, const char* words) {
  return message.find(words) != std::string::npos;
}

/// SplitMix64, for test inputs that are the same everywhere and owe nothing to the code under test.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  double uniform(double from = -1, double to = 1) {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27U)) * 0x94D049BB133111EB;
    return from + (to - from) * static_cast<double>((z ^ (z >> 31U)) >> 11U) * 0x1p-53;
  }
  int below(int count) { return static_cast<int>(uniform(0, count)); }
  Matrix matrix(Index rows, Index columns);

  /// A formula in x and y that is smooth and finite everywhere.
  std::string smoothFormula(int depth);

 private:
  std::uint64_t state_;
};

}  // namespace optlab::testing
