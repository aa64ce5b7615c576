#include "statistics/simulate.hpp"

#include "core/draws.hpp"
#include "statistics/logistic.hpp"

namespace optlab {

Dataset simulateRegression(int rows, int features, double noise, std::uint32_t seed) {
  Draws draws(seed);
  Dataset data{.x = draws.normal(rows, features), .truth = draws.normal(features)};
  data.y = data.x * data.truth + noise * draws.normal(rows);
  return data;
}

Dataset simulateLinear(int rows, const Vector& truth, double noise, double correlation, std::uint32_t seed) {
  Draws draws(seed);
  Dataset data{.x = draws.normal(rows, truth.size()), .truth = truth};
  for (Index j = 1; j < truth.size(); ++j)
    data.x.col(j) =
        correlation * data.x.col(j - 1) + std::sqrt(1 - correlation * correlation) * data.x.col(j);
  data.y = data.x * truth + noise * draws.normal(rows);
  return data;
}

Dataset simulateLogistic(int rows, const Vector& truth, std::uint32_t seed) {
  Draws draws(seed);
  Dataset data{.x = draws.normal(rows, truth.size()), .truth = truth};
  data.x.col(0).setOnes();
  data.y = (draws.uniform(rows).array() < (data.x * truth).unaryExpr(&sigmoid).array()).cast<double>();
  return data;
}

}  // namespace optlab
