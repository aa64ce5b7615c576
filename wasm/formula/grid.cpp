#include "formula/grid.hpp"

#include <algorithm>

#include "formula/evaluator.hpp"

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

}  // namespace optlab
