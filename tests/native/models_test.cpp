#include <algorithm>
#include <numbers>

#include "statistics/likelihood.hpp"
#include "statistics/logistic.hpp"
#include "statistics/sgd.hpp"
#include "support.hpp"

namespace optlab::testing {

TEST_CASE("the normal likelihood has the sample's mean and spread, unless it has none") {
  const Likelihood normal("normal", vector({1e9 + 1, 1e9 + 3}));
  checkClose(normal.estimate(), vector({1e9 + 2, 1}), 1e-15);
  checkClose(normal.value(1e9 + 1), -std::log(2 * std::numbers::pi) - 2, 1e-12);
  CHECK(Likelihood("normal", vector({0.1, 0.1, 0.1})).outcome().status == Status::NoOptimum);
  CHECK(refusalOf([] { return Likelihood("poisson", vector({1, 2.5})); }).parameter == "data");
}

TEST_CASE("separation is found exactly where the classes' ranges do not overlap") {
  Dice dice(13);
  int separable = 0;
  for (int trial = 0; trial < 200; ++trial) {
    // Few distinct values make ties on the boundary common. The units must not matter.
    const int rows = 3 + dice.below(6);
    const double unit = std::pow(10, dice.below(13) - 6);
    Matrix x = Matrix::Ones(rows, 2);
    Vector y(rows);
    std::array<double, 2> least{1e300, 1e300};
    std::array<double, 2> most{-1e300, -1e300};
    for (int i = 0; i < rows; ++i) {
      const int label = i < 2 ? i : dice.below(2);
      x(i, 1) = unit * (i == 0 ? 1 : dice.below(4) + 2 * label + (i == 1 ? 0.5 : 0));
      y[i] = label;
      least[label] = std::min(least[label], x(i, 1));
      most[label] = std::max(most[label], x(i, 1));
    }
    const LogisticFit fit = fitLogistic(x, y);
    CHECK(fit.isSeparable == (most[0] <= least[1] || most[1] <= least[0]));
    if (!fit.isSeparable) CHECK(std::abs(LogisticLoss(x, y).at(fit.coefficients).gradient[0]) < 1e-9);
    separable += fit.isSeparable ? 1 : 0;
  }
  CHECK((separable > 20 && separable < 180));
}

TEST_CASE("collinear features give a fit without standard errors") {
  const LogisticFit fit =
      fitLogistic(Matrix{{1, 0, 0}, {1, 1, 2}, {1, 1, 2}, {1, 0, 0}}, vector({0, 0, 1, 1}));
  CHECK_FALSE(fit.isSeparable);
  checkClose(fit.loss, 4 * std::numbers::ln2, 1e-12);
  CHECK(fit.standardErrors.size() == 0);
}

TEST_CASE("a large simulated logistic regression recovers its truth", "[heavy]") {
  const Dataset data = simulateLogistic(20000, vector({2, -1.5, 1, 0, -2.5}), 1);
  const LogisticFit fit = fitLogistic(data.x, data.y);
  CHECK((fit.coefficients - data.truth).cwiseQuotient(fit.standardErrors).cwiseAbs().maxCoeff() < 4);
}

TEST_CASE("every order of a shuffle is equally likely") {
  Draws draws(1);
  std::array<int, 9> counts{};
  for (int trial = 0; trial < 6000; ++trial) {
    const auto order = draws.permutation(3);
    ++counts[3 * order[0] + order[1]];
  }
  for (int i = 0; i < 9; ++i) CHECK(std::abs(counts[i] - (i % 4 == 0 ? 0 : 1000)) < 4 * 29);
}

TEST_CASE("SGD is unbiased, has the predicted floor, and loses it with a schedule", "[heavy]") {
  SgdProblem problem(simulateRegression(5000, 10, 0.5, 1));
  SgdRun run(problem, {.batch = 32, .epochs = 10, .rate = 0.1, .seed = 1});
  const Matrix gradients = run.sgd().gradients(4000);
  CHECK((gradients.bottomRows(4000).colwise().mean() - gradients.row(0)).norm() <
        0.03 * gradients.row(0).norm());

  run.advance(10000);
  CHECK(run.steps() == 1560);
  checkClose(run.history().row(1).tail(1400).mean() / (10 * 0.1 / (32 * 2 * 1.8)), 1, 0.15);
  SgdRun falling(problem, {.batch = 32, .epochs = 10, .rate = 0.1, .schedule = Schedule::Inverse, .seed = 1});
  falling.advance(10000);
  CHECK(falling.sgd().excess() < 1e-4);

  SgdRun whole(problem, {.batch = 5000, .epochs = 3, .rate = 0.1, .seed = 1});
  whole.advance(3);
  checkClose(problem.fullDescent(0.1, 3).back(), whole.sgd().excess(), 1e-10);
}

}  // namespace optlab::testing
