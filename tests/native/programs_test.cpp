#include "programs.hpp"

#include <bit>
#include <numbers>

#include "constrained/files/read_model.hpp"
#include "constrained/integer/branch_and_bound.hpp"
#include "constrained/linear_program.hpp"
#include "constrained/nonlinear/kkt_check.hpp"
#include "constrained/nonlinear/quadratic_program.hpp"
#include "constrained/nonlinear/sqp.hpp"
#include "dynamic/grid_world.hpp"
#include "dynamic/planning.hpp"
#include "figures/region.hpp"
#include "statistics/best_subset.hpp"
#include "statistics/lasso.hpp"
#include "statistics/quantile.hpp"
#include "statistics/svm.hpp"

namespace optlab::testing {

TEST_CASE("the tableau is the one worked by hand") {
  LinearProgram program(
      std::make_shared<LinearModel>(readModel("max 300a + 500b; 3a + 4b <= 1800; b <= 350; a + b <= 1000")),
      {});
  CHECK(program.tableau().entering == 1);
  checkClose(program.tableau().ratios, vector({450, 350, 1000}), 1e-14);
  program.step();
  const Tableau tableau = program.tableau();
  CHECK(tableau.basic == std::vector{2, 1, 4});
  checkClose(tableau.entries, Matrix{{3, 0, 1, -4, 0}, {0, 1, 0, 1, 0}, {1, 0, 0, -1, 1}}, 1e-14);
  checkClose(tableau.values, vector({0, 350, 400, 0, 650}), 1e-14);
  checkClose(tableau.slopes, vector({300, 0, 0, -500, 0}), 1e-14);
  CHECK((tableau.leaving == 2 && tableau.objective == 175'000));
}

TEST_CASE("Dantzig's rule cycles on Beale's example, and the solver gets out") {
  Simplex simplex(readModel("min -3/4 a + 150b - 1/50 c + 6d; 1/4 a - 60b - 1/25 c + 9d <= 0; 1/2 a - 90b - "
                            "1/50 c + 3d <= 0; c <= 1"),
                  PivotRule::Dantzig);
  const Basis first = simplex.basis();
  for (int pivots = 0; pivots < 6; ++pivots) simplex.step();
  CHECK(simplex.basis() == first);
  CHECK(simplex.solve() == Status::Optimal);
  checkClose(simplex.objective(), -0.05, 1e-14);
}

TEST_CASE("units change no answer") {
  for (const auto& [text, expected] : std::initializer_list<std::pair<const char*, double>>{
           {"max 3e-12x + 5e-12y; x <= 4; 2y <= 12; 3x + 2y <= 18", 36e-12},
           {"max 3x + 5y; x <= 4e-11; 2y <= 12e-11; 3x + 2y <= 18e-11", 36e-11},
           {"max 3e9x + 5y; 1e9x <= 4e6; 2y <= 12e6; 3e9x + 2y <= 18e6", 36e6},
           {"min 1e9p + x + 1.0001y; p + x + y >= 1; 0 <= x <= 1e12", 1},
           {"min x + 30z; x >= 1; x <= 1e9z; binary z", 31},
           {"max x - 100z; x <= 0.001; x <= 1e5z; x <= 1e12z; binary z", 0},
       }) {
    INFO(text);
    const BranchAndBound search = searched(readModel(text));
    REQUIRE(search.outcome().status == Status::Optimal);
    CHECK(std::abs(search.model().objectiveAt(search.incumbent()) - expected) <= 1e-12 * expected);
  }
}

TEST_CASE("integer programs with no answer end, and say why") {
  CHECK(searched(readModel("min x; 2x - 2y = 1; int x, y")).outcome().status == Status::Infeasible);
  CHECK(searched(readModel("max z; 2x = 1; 0 <= x <= 1; int x")).outcome().status == Status::Infeasible);
  CHECK(searched(readModel("max x + y; 3x - 2y = 1; int x, y")).outcome().status == Status::Unbounded);
  CHECK(searched(readModel("max x; 0.2 <= x <= 0.8; int x")).outcome().status == Status::Infeasible);
  CHECK(searched(readModel("max x; 3 <= x <= 2")).outcome().status == Status::Infeasible);
}

TEST_CASE("a sparse assignment problem, all degenerate, has the optimum that was planted") {
  constexpr int side = 40;
  Dice dice(3);
  const Matrix prices = dice.matrix(side, 2);
  LinearModel model;
  model.rows.assign(std::size_t{2} * side, {.lower = 1, .upper = 1});
  for (int i = 0; i < side; ++i) {
    for (int k = 0; k < side; ++k) {
      const int j = model.add(
          Variable{.cost = prices(i, 0) + prices(k, 1) + (k == (7 * i) % side ? 0 : dice.below(3))});
      model.set(i, j, 1);
      model.set(side + k, j, 1);
    }
  }
  for (const PivotRule rule : {PivotRule::Dantzig, PivotRule::Steepest}) {
    Simplex simplex(model, rule);
    CHECK(simplex.solve() == Status::Optimal);
    checkClose(simplex.objective(), prices.sum(), 1e-10);
  }
}

TEST_CASE("sifting many rows gives what solving them all does", "[heavy]") {
  Dice dice(9);
  const int rows = 3500;
  for (int trial = 0; trial < 6; ++trial) {
    Matrix x = dice.matrix(rows, 3);
    x.col(0).setOnes();
    x.col(2).tail(rows - 2).setZero();  // a feature that the sample may miss
    Vector y = 2 * x.col(1) + dice.matrix(rows, 1);
    if (trial % 2 == 1) y = y.array().round();
    const double tau = std::array{0.5, 0.02, 0.8}[trial % 3];
    const LinearModel whole = residualModel(x, y, tau, 1 - tau);
    checkClose(fitQuantile(x, y, tau).loss, solveQuadratic({whole}).objective, 1e-7);

    // An SVM is optimal if its multipliers are feasible for the dual, and close the gap.
    const double cost = std::array{1e-3, 1.0, infinity}[trial % 3];
    const Vector classes =
        (cost < infinity ? y : Vector(x.col(1))).unaryExpr([](double v) { return v > 0.3 ? 1.0 : -1.0; });
    Matrix points = x.rightCols(2);
    if (cost == infinity) points.col(0) += 0.01 * classes;
    const SvmFit fit = fitSvm(points, classes, cost);
    REQUIRE(fit.outcome.status == Status::Optimal);
    const Vector pulls = fit.alphas.cwiseProduct(classes);
    CHECK((fit.alphas.minCoeff() >= 0 && fit.alphas.maxCoeff() <= cost));
    CHECK(std::abs(pulls.sum()) <= 1e-7 * fit.alphas.sum());
    CHECK((cost < infinity || fit.margins.minCoeff() > 1 - 1e-7));
    checkClose(fit.objective, fit.alphas.sum() - (points.transpose() * pulls).squaredNorm() / 2, 1e-6);
    if (cost < infinity) CHECK(fitSvm(points, classes, infinity).outcome.status == Status::Infeasible);
  }
}

TEST_CASE("the simplex method and the interior point agree on quantile regressions with ties") {
  Dice dice(8);
  for (int trial = 0; trial < 20; ++trial) {
    const Matrix x = (3 * dice.matrix(30, 3)).array().round();
    const Vector y = (4 * dice.matrix(30, 1)).array().round();
    const double tau = dice.uniform(0.05, 0.95);
    const QuantileFit fit = fitQuantile(x, y, tau);
    checkClose(fit.loss, solveQuadratic({residualModel(x, y, tau, 1 - tau)}).objective, 1e-8);
    checkClose(fit.loss,
               (y - x * fit.coefficients).unaryExpr([=](double r) { return checkLoss(r, tau); }).sum(),
               1e-10);
  }
  CHECK(fitQuantile(Matrix::Ones(4, 1), vector({1, 2, 3, 4}), 0.5).isUnique == false);
  Matrix far(5, 2);
  far << Vector::Ones(5), Vector::LinSpaced(5, 1e10, 1e10 + 4);
  checkClose(fitQuantile(far, vector({1, 2, 3, 9, 5}), 0.5).loss, 2.5, 1e-12);
}

TEST_CASE("the best subset is the best of all subsets, also with twin columns and few rows") {
  Dice dice(2);
  for (int trial = 0; trial < 12; ++trial) {
    Matrix x = dice.matrix(trial % 3 == 0 ? 5 : 15, 7);
    if (trial % 2 == 0) x.col(4) = 2 * x.col(1);
    const Vector y = dice.matrix(x.rows(), 1);
    const int k = 1 + trial % 4;
    double least = infinity;
    for (unsigned subset = 0; subset < 128; ++subset) {
      if (std::popcount(subset) != k) continue;
      const Vector kept = Vector::NullaryExpr(7, [=](Index j) { return (subset >> j) & 1U; });
      least = std::min(least, solveLeastSquares({x * kept.asDiagonal(), y}).sumOfSquares);
    }
    const Vector b = ended(SubsetSearch(x, y, k)).solver().coefficients();
    CHECK((b.array() != 0).count() <= k);
    checkClose((x * b - y).squaredNorm(), least, 1e-10);
  }
}

TEST_CASE("the lasso meets its optimality conditions along the whole path, with more features than rows") {
  const Dataset data = simulateLinear(12, Vector::LinSpaced(25, 3, -3), 0.5, 0.9, 4);
  const Lasso lasso(data.x, data.y);
  const Vector lambdas = lasso.lambdas(20);
  const Matrix path = lasso.path(lambdas);
  for (Index k = 0; k < lambdas.size(); ++k) {
    const Vector b = path.row(k);
    const Vector pull = 2 * data.x.transpose() * (data.y - data.x * b) / lambdas[k];
    CHECK(pull.cwiseAbs().maxCoeff() <= 1 + 1e-6);
    checkClose(pull.dot(b), b.lpNorm<1>(), 1e-6);
  }
}

TEST_CASE("an SVM's primal and dual objectives meet, in any units") {
  Dice dice(6);
  for (int trial = 0; trial < 40; ++trial) {
    const double unit = std::pow(10, trial % 5 - 2);
    const Matrix x = unit * ((4 * dice.matrix(14, 2)).array().round() + 100);
    Vector y = dice.matrix(14, 1).cwiseSign();
    y.head(2) << 1, -1;
    const SvmFit fit = fitSvm(x, y, std::pow(10, dice.uniform(-2, 2)) / (unit * unit));
    REQUIRE(fit.outcome.status == Status::Optimal);
    checkClose((fit.alphas.sum() - fit.weights.squaredNorm() / 2) / fit.objective, 1, 1e-6);
    checkClose(fit.alphas.dot(y) / fit.alphas.sum(), 0, 1e-7);
  }
}

TEST_CASE("an SVM on age and income keeps its weights at a large cost") {
  const Matrix x{{25, 50000}, {30, 90000}, {26, 70000}, {45, 52000}, {50, 95000}};
  checkClose(fitSvm(x, vector({-1, -1, 1, 1, 1}), 1e4).objective, 21548.39, 1e-5);
}

TEST_CASE("a QP with no optimum is told apart as infeasible or unbounded") {
  const auto statusOf = [](const char* text) {
    return solveQuadratic({readModel(text), {{0, 0, 2}}}).status;
  };
  CHECK(statusOf("min x - y; x + y >= 3; x + y <= 1") == Status::Infeasible);
  CHECK(statusOf("min x - y; x + y >= 3") == Status::Unbounded);
  CHECK(statusOf("min -x + y; x + y >= 3") == Status::Optimal);
}

TEST_CASE("SQP finds the known minima of Hock and Schittkowski's problems, and escapes saddles") {
  struct Known {
    const char* formula;
    const char* constraints;
    Vector start;
    double least;
  };
  for (const auto& [formula, constraints, start, least] : {
           Known{"log(1+x^2)-y", "(1+x^2)^2+y^2=4", vector({2, 2}), -std::numbers::sqrt3},
           Known{"x-y", "-3x^2+2x y-y^2+1>=0", vector({-10, 10}), -1},
           Known{"100(y-x^2)^2+(1-x)^2", "x y>=1; x+y^2>=0; x<=0.5", vector({-2, 1}), 306.5},
           Known{"(x-10)^3+(y-20)^3", "(x-5)^2+(y-5)^2>=100; (y-5)^2+(x-6)^2<=82.81; 13<=x<=100; 0<=y",
                 vector({20.1, 5.84}), -6961.81388},
           Known{"x1 x4(x1+x2+x3)+x3", "x1 x2 x3 x4>=25; x1^2+x2^2+x3^2+x4^2=40; 1<=x1; x2<=5",
                 vector({1, 5, 5, 1}), 17.0140173},
           Known{"x^3", "x>=-1", vector({1}), -1},
           Known{"-x y z", "x+y+z<=3; x,y,z>=0", vector({0, 0, 0}), -1},
           Known{"exp(x)+y^2", "x>=1", vector({50, 5}), std::numbers::e},
           Known{"(x-3)^4+(y-1)^4", "x+y<=100", vector({100, 100}), 0},
           Known{"x^2-y^2", "x^2+y^2 ≤ 1", vector({0, 0}), -1},
           Known{"x^2+y^2", "x y>=1", vector({0, 0}), 2},
           Known{"x+y", "x^2+y^2=2", vector({1, 1}), -2},
       }) {
    INFO(formula);
    const auto run = ended(Sqp({formula, constraints, static_cast<int>(start.size()), false}, start), 300);
    CHECK((run.outcome().status == Status::Converged || run.outcome().status == Status::Optimal));
    checkClose(run.solver().point().objective.value, least, 1e-7);
  }
}

TEST_CASE("SQP claims no minimum where there is none, and no multipliers where there are none") {
  const auto statusOf = [](const char* formula, const char* constraints) {
    return ended(Sqp({formula, constraints, 2, false}, vector({2, 1})), 300).outcome().status;
  };
  CHECK(statusOf("x+y", "x^2+y^2<=1; x>=2") == Status::Infeasible);
  CHECK(statusOf("x+y", "x<=1") == Status::Unbounded);
  CHECK(statusOf("exp(x)", "y>=0") == Status::NoOptimum);
  CHECK(statusOf("1/x", "x>=1") == Status::NoOptimum);
  CHECK(statusOf("x", "x^2<=0") == Status::Stalled);
}

TEST_CASE("the KKT check snaps to a wall, and finds signs that work where three walls meet") {
  NonlinearModel disc("x+y", "x^2+y^2<=2", 2, false);
  const KktCheck top = checkKkt(disc, vector({1.01, 1.01}), 0.05);
  checkClose(top.multipliers, vector({-0.5}), 1e-9);
  CHECK((top.isStationary && top.wronglySigned.size() == 1));
  CHECK(checkKkt(disc, vector({2, 2}), 0.05).broken.size() == 1);
  NonlinearModel corner("x", "x>=0; y>=0; x+y>=0", 2, false);
  const KktCheck origin = checkKkt(corner, vector({0, 0}), 0);
  CHECK((origin.isStationary && origin.wronglySigned.empty()));
}

TEST_CASE("simulated returns average to the policy's value") {
  const Mdp mdp = gridWorld({"...+", ".#.-", "...."}, 0.2, -0.04, 0.95);
  const Vector exact = optimalValues(mdp);
  const Episodes episodes = simulate(mdp, greedyPolicy(mdp.qValues(exact)), 7, 2000, 1);
  CHECK(std::abs(episodes.mean - exact[7]) < 4 * episodes.standardError);
  CHECK(episodes.standardError < 0.01);
}

TEST_CASE("the region and the lattice are the feasible points") {
  const LinearModel model = readModel("max 5x + 8y; x + y <= 6; 5x + 9y <= 45; int x, y");
  const Window window = windowAround(model);
  checkClose(feasibleCorners(model, window).colwise().sum().transpose(), vector({8.25, 8.75}), 1e-12);
  CHECK(latticeWithin(model, window).rows() == 25);
}

}  // namespace optlab::testing
