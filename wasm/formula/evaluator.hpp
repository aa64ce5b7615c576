#pragma once

#include <span>
#include <vector>

#include "core/aligned.hpp"
#include "formula/graph.hpp"

namespace optlab {

/// Runs a program at one point.
class Evaluator {
 public:
  explicit Evaluator(Program program);

  void run(std::span<const double> inputs);
  double output(std::size_t number) const { return values_[program_.outputs[number]]; }

 private:
  Program program_;
  std::vector<double> values_;
};

/// Runs a program at a block of points, one operation at a time, so that choosing the operation costs
/// nothing beside doing it and the working values stay in the first-level cache. Floats go by SIMD.
template <class Scalar>
class BlockEvaluator {
 public:
  static constexpr std::size_t blockSize = 256;

  explicit BlockEvaluator(const Program& program);

  std::span<Scalar, blockSize> input(std::size_t number) { return slot(number); }
  std::span<const Scalar, blockSize> output(std::size_t number) { return slot(outputs_[number]); }
  std::size_t outputCount() const { return outputs_.size(); }

  /// Evaluates the first `count` points. The inputs are left as they were.
  void run(std::size_t count);

 private:
  struct Instruction {
    Op op;
    int result;
    int a;
    int b;
  };

  std::span<Scalar, blockSize> slot(std::size_t number) {
    return std::span<Scalar, blockSize>(&slots_[number * blockSize], blockSize);
  }

  std::vector<Instruction> instructions_;
  std::vector<int> outputs_;
  AlignedVector<Scalar> slots_;
};

}  // namespace optlab
