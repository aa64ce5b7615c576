#include "formula/grid.hpp"

#include <algorithm>

namespace optlab {

Matrix valuesOnGrid(const Program& program, const Vector& xs, const Vector& ys) {
  BlockEvaluator<double> evaluator(program);
  constexpr Index blockSize = BlockEvaluator<double>::blockSize;
  Matrix values(xs.size(), ys.size());
  for (Index first = 0; first < xs.size(); first += blockSize) {
    const Index count = std::min(blockSize, xs.size() - first);
    std::copy_n(xs.data() + first, count, evaluator.input(0).begin());
    for (Index j = 0; j < ys.size(); ++j) {
      if (program.inputCount > 1) std::fill_n(evaluator.input(1).begin(), count, ys[j]);
      evaluator.run(count);
      std::copy_n(evaluator.output(0).begin(), count, &values(first, j));
    }
  }
  return values;
}

Vector valuesAt(const Program& program, const Vector& xs) {
  return valuesOnGrid(program, xs, Vector::Zero(1));
}

Matrix outputsOnRows(BlockEvaluator<double>& evaluator, const Vector& b, const Matrix& x) {
  constexpr Index blockSize = BlockEvaluator<double>::blockSize;
  for (Index j = 0; j < b.size(); ++j) std::ranges::fill(evaluator.input(j), b[j]);
  Matrix outputs(x.rows(), evaluator.outputCount());
  for (Index first = 0; first < x.rows(); first += blockSize) {
    const Index count = std::min(blockSize, x.rows() - first);
    for (Index j = 0; j < x.cols(); ++j)
      std::copy_n(&x(first, j), count, evaluator.input(b.size() + j).begin());
    evaluator.run(count);
    for (Index k = 0; k < outputs.cols(); ++k)
      std::copy_n(evaluator.output(k).begin(), count, &outputs(first, k));
  }
  return outputs;
}

Matrix outputsOnRows(const Program& program, const Vector& b, const Matrix& x) {
  BlockEvaluator<double> evaluator(program);
  return outputsOnRows(evaluator, b, x);
}

}  // namespace optlab
