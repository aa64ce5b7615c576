#include "statistics/absolute_subset.hpp"

#include "statistics/quantile.hpp"

namespace optlab {

LinearModel absoluteSubsetModel(const Matrix& x, const Vector& y, int k, double bigM, int exempt) {
  LinearModel model = residualModel(x, y, 1, 1);
  const int budget = model.add(Row{.upper = static_cast<double>(k)});
  for (int j = exempt; j < x.cols(); ++j) {
    const int isUsed = model.add(Variable{.upper = 1, .isInteger = true});
    model.set(budget, isUsed, 1);
    for (const double sign : {1, -1}) {  // ±b − Mz ≤ 0
      const int row = model.add(Row{.upper = 0});
      model.set(row, j, sign);
      model.set(row, isUsed, -bigM);
    }
  }
  return model;
}

}  // namespace optlab
