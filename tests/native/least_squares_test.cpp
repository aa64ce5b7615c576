#include <numbers>

#include "statistics/polynomial.hpp"
#include "statistics/regression.hpp"
#include "support.hpp"

namespace optlab::testing {
namespace {

Regression sineFit(RegressionSettings settings, double reach = std::numbers::pi) {
  const Sample sample = sampleFunction(Formula("sin(x)", 1), -reach, reach, 100);
  Regression regression(powersOf(sample.x, 3), sample.y, settings);
  regression.advance(settings.steps);
  return regression;
}

}  // namespace

TEST_CASE("the cubic fit of the sine is not Taylor's, but nears it") {
  checkClose(sineFit({}).closedForm().coefficients, vector({0, 0.852214, 0, -0.092267}), 5e-7);
  checkClose(sineFit({}, 0.01).closedForm().coefficients, vector({0, 1, 0, -1.0 / 6}), 2e-6);
}

TEST_CASE("descent diverges just above the stability limit, and converges just below") {
  const Outcome above = sineFit({.rate = 6.74e-5, .steps = 5000}).outcome();
  CHECK(above.status == Status::Diverged);
  checkClose(above.evidence.value_or(Evidence{}).threshold, 6.7292e-5, 5e-10);
  CHECK(sineFit({.rate = 6.7e-5, .steps = 10000}).outcome().status == Status::Converged);
  const Regression wild = sineFit({.rate = 1e-4, .steps = 5000});
  CHECK(wild.outcome().status == Status::Diverged);
  CHECK(wild.descent().coefficients.allFinite());
}

TEST_CASE("scaling changes the path but not the answer") {
  const Regression scaled = sineFit({.rate = 0.004, .steps = 5000, .scaling = true});
  CHECK(scaled.outcome().status == Status::Converged);
  checkClose(scaled.descent().coefficients, sineFit({}).closedForm().coefficients, 1e-10);
}

TEST_CASE("descent nears the gradient flow in proportion to its rate") {
  const auto gap = [](int steps) {
    const Regression fit = sineFit({.rate = 1e-3 / steps, .steps = steps});
    return (fit.descent().coefficients - fit.flow().coefficients).norm();
  };
  checkClose(gap(200) / gap(2000), 10, 0.01);
}

TEST_CASE("the fit satisfies the normal equations and has no part in the null space") {
  Dice dice(5);
  for (int trial = 0; trial < 60; ++trial) {
    const int rows = 1 + dice.below(9);
    const int columns = 1 + dice.below(6);
    const int rank = 1 + dice.below(std::min(rows, columns));
    // Whole entries make the dependence exact.
    const Matrix rowSpace = (30 * dice.matrix(rank, columns)).array().round() + 0.5;
    const Matrix x = Matrix((30 * dice.matrix(rows, rank)).array().round() + 0.5) * rowSpace;
    const Vector y = dice.matrix(rows, 1);
    const ClosedForm fit = solveLeastSquares({x, y});
    INFO(rows << " x " << columns << " of rank " << rank);
    CHECK(fit.rank == rank);
    CHECK((x.transpose() * (x * fit.coefficients - y)).norm() < 1e-9 * x.norm());
    checkClose(fit.sumOfSquares, (x * fit.coefficients - y).squaredNorm(), 1e-10);
    const Vector weights = solveSymmetric(rowSpace * rowSpace.transpose(), rowSpace * fit.coefficients);
    CHECK((rowSpace.transpose() * weights - fit.coefficients).norm() < 1e-8 * fit.coefficients.norm());
  }
}

TEST_CASE("rank does not depend on units") {
  Dice dice(6);
  Matrix x = dice.matrix(30, 5) * vector({1e9, 1e-9, 1, 0, 0}).asDiagonal();
  x.col(3) = x.col(0);
  const ClosedForm fit = solveLeastSquares({x, x * vector({4e-9, 3e9, 5, 0, 0})});
  CHECK(fit.rank == 3);
  checkClose(fit.coefficients.cwiseProduct(vector({1e9, 1e-9, 1, 1e9, 1})), vector({2, 3, 5, 2, 0}), 1e-9);
}

TEST_CASE("a tenth-degree fit far from the origin is full rank") {
  const Matrix x = powersOf(Vector::LinSpaced(82, -9, -3), 10);
  const ClosedForm fit = solveLeastSquares({x, x.col(10) - 2 * x.col(9)});
  CHECK(fit.rank == 11);
  checkClose(fit.coefficients.tail(2), vector({-2, 1}), 1e-6);
}

TEST_CASE("a fit that plain powers cannot hold is refused") {
  const Sample sample = sampleFunction(Formula("sin(x)", 1), 2000, 2020, 100);
  CHECK(refusalOf([&] { return fitPolynomial(sample, 10, {}); }).parameter == "degree");
  CHECK(fitPolynomial(sample, 3, {})->rank() == 4);
}

TEST_CASE("points where the function is undefined are left out") {
  CHECK(sampleFunction(Formula("1/x", 1), -std::numbers::pi, std::numbers::pi, 101).x.size() == 100);
  CHECK(sampleFunction(Formula("log(x)", 1), -1, 1, 5).x == vector({0.5, 1}));
  CHECK(refusalOf([] { return sampleFunction(Formula("log(x)", 1), -2, -1, 5); }).parameter == "formula");
}

}  // namespace optlab::testing
