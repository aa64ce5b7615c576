// Public test sets are not in the repository. These tests run where OPTLAB_TESTSETS names their folder.
#include <cstdlib>
#include <sstream>

#include "constrained/files/read_model.hpp"
#include "formula/evaluator.hpp"
#include "programs.hpp"
#include "reference.hpp"
#include "smooth/descent.hpp"
#include "smooth/formula_problem.hpp"
#include "statistics/least_squares.hpp"

namespace optlab::testing {
namespace {

std::filesystem::path testSet(const char* name) {
  const char* folder = std::getenv("OPTLAB_TESTSETS");
  if (folder == nullptr) SKIP("OPTLAB_TESTSETS is not set");
  return std::filesystem::path(folder) / name;
}

std::vector<std::vector<double>> observationsOf(const std::filesystem::path& path, int firstLine,
                                                int lastLine) {
  std::ifstream file(path);
  std::vector<std::vector<double>> rows;
  std::string line;
  for (int number = 1; number <= lastLine && std::getline(file, line); ++number) {
    std::istringstream fields(line);
    if (number >= firstLine)
      rows.emplace_back(std::istream_iterator<double>(fields), std::istream_iterator<double>());
  }
  return rows;
}

}  // namespace

TEST_CASE("NIST's linear regressions come within a digit of LAPACK's QR") {
  const auto folder = testSet("nist-linear");
  for (const Json& set : readJson(folder / "expected.json")) {
    INFO(set["name"].get<std::string>());
    const auto rows =
        observationsOf(folder / set["file"].get<std::string>(), set["data_lines"][0], set["data_lines"][1]);
    const Vector certified = toVector(set["coefficients"]);

    // The model is linear in B0, B1, …, so a row of X is its gradient in them.
    const auto model = set["model"].get<std::string>();
    const int firstName = mentions(model, "B0") ? 0 : 1;
    const Index predictors = std::ssize(rows[0]) - 1;
    std::vector<std::string> names;
    names.reserve(predictors + certified.size());
    for (Index j = 0; j < predictors; ++j)
      names.push_back(predictors == 1 ? "x" : "x" + std::to_string(j + 1));
    for (Index j = 0; j < certified.size(); ++j) names.push_back("B" + std::to_string(j + firstName));
    Evaluator terms(Formula(model, Variables::named(names)).gradientProgram());
    Matrix x(rows.size(), certified.size());
    Vector y(rows.size());
    for (Index i = 0; i < y.size(); ++i) {
      std::vector<double> inputs(rows[i].begin() + 1, rows[i].end());
      inputs.resize(names.size());
      terms.run(inputs);
      for (Index j = 0; j < x.cols(); ++j) x(i, j) = terms.output(1 + predictors + j);
      y[i] = rows[i][0];
    }

    const ClosedForm fit = solveLeastSquares({x, y});
    CHECK(fit.rank == certified.size());
    checkClose(fit.coefficients.cwiseQuotient(certified), Vector::Ones(certified.size()),
               std::pow(10, 1 - set["digits_qr"].get<double>()));
    const double objective = set["objective"];
    CHECK(std::abs(fit.sumOfSquares - objective) <= (objective > 0 ? 1e-6 * objective : 1e-12));
  }
}

TEST_CASE("the unconstrained problems have the listed derivatives and minima") {
  for (const Json& set : readJson(testSet("unconstrained") / "expected.json")) {
    INFO(set["name"].get<std::string>());
    FormulaProblem problem(Formula(set["formula"].get<std::string>(), set["cols"].get<int>()));
    const Iterate start = problem.at(toVector(set["x0"]));
    checkClose(start.value, set["f_x0"], 1e-9);
    checkClose(start.gradient, toVector(set["grad_x0"]), 1e-9);
    for (const char* method : {"lbfgs", "damped-newton"}) {
      INFO(method);
      Driver run(Descent(problem, start.x, {.method = {.name = method, .rate = 1}, .tolerance = 1e-9}), 1000);
      run.advance(1000);
      const double value = run.solver().current().value;
      const double global = set["objective"];
      const double local = set.value("local_objective", global);
      CHECK(run.outcome().status == Status::Converged);
      checkClose(value, std::abs(value - global) < std::abs(value - local) ? global : local, 1e-8);
    }
  }
}

TEST_CASE("Netlib's programs, the LP files and the easy MIPLIB models are solved") {
  for (const char* name : {"netlib", "netlib-infeasible", "lp-format", "miplib3"}) {
    for (const Json& set : readJson(testSet(name) / "expected.json")) {
      if (set.value("plain_branch_and_bound", "") == "hard") continue;
      INFO(set["name"].get<std::string>());
      std::ostringstream text;
      text << std::ifstream(testSet(name) / set["file"].get<std::string>()).rdbuf();
      const BranchAndBound search = searched(readModel(text.str()));
      REQUIRE(nameOf(search.outcome().status) == set["status"].get<std::string>());
      if (set["status"] != "optimal") continue;
      CHECK(search.model().isFeasibleAt(search.incumbent(), 1e-7));
      checkClose(search.model().objectiveAt(search.incumbent()), set["objective"], 1e-8);
    }
  }
}

}  // namespace optlab::testing
