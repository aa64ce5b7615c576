#include <numbers>

#include "calculus/convex_function.hpp"
#include "calculus/convex_set.hpp"
#include "calculus/critical_points.hpp"
#include "calculus/marking.hpp"
#include "core/status.hpp"
#include "core/text.hpp"
#include "support.hpp"

namespace optlab::testing {
namespace {

/// Each critical point as its place and kind, with ? where the second-derivative test is silent.
std::string pointsOf(const char* formula, double from = -3, double to = 3) {
  std::string result;
  for (const CriticalPoint& point : surveyOf(Formula(formula, 1), from, from, to).criticalPoints) {
    result += text(std::round(point.x * 1e4) / 1e4, 6) + " " + std::string(nameOf(point.kind)) +
              (point.testIsSilent ? "?" : "") + (point.isSmooth ? ";" : " kink;");
  }
  return result;
}

bool isRefuted(const std::string& formula, double from = -3, double to = 3) {
  return huntForCounterexample(Formula(formula, 1), from, to).counterexample.has_value();
}

Mark marked(const char* answer, const char* expected, int dimension = 0, int derivative = -1) {
  return markAnswer(Formula(answer, dimension), Formula(expected, dimension), derivative);
}

}  // namespace

TEST_CASE("critical points are found and classified") {
  CHECK(pointsOf("x^4/4 - x^3/3 - x^2") == "−1 minimum;0 maximum;2 minimum;");
  CHECK(pointsOf("(x-3)^2") == "3 minimum;");
  CHECK(pointsOf("x^3-x", -2000, 2000) == "−0.5774 maximum;0.5774 minimum;");
  CHECK(surveyOf(Formula("max(0,x)^2", 1), 0, -1, 1).hasLevelStretch);
  CHECK(pointsOf("x^3") == "0 saddle?;");
  CHECK(pointsOf("(x-1)^5") == "1 saddle?;");
  CHECK(pointsOf("-x^4") == "0 maximum?;");
  CHECK(pointsOf("1e-12x^2") == "0 minimum;");
  CHECK(pointsOf("|x-1|") == "1 minimum? kink;");
  CHECK(pointsOf("x log(x)") == "0.3679 minimum;");
  CHECK(pointsOf("x - sin(x)", -1, 7) == "0 saddle?;6.2832 saddle?;");
  for (const char* none : {"x^3 + 0.001x", "1/x", "1/x^2", "1/(x-1)^2", "log|x|", "tan(x)", "exp(x)", "5"}) {
    INFO(none);
    CHECK(pointsOf(none).empty());
  }
}

TEST_CASE("the approximations have the errors that their order says") {
  const Formula exponential("exp(x)", 1);
  checkClose(taylorPolynomial(exponential, 0, 2, vector({-1, 2})), vector({0.5, 5}), 1e-15);
  checkClose(differenceErrors(exponential, 0, vector({1e-3})).cwiseQuotient(vector({1e-3 / 2, 1e-6 / 6})),
             vector({1, 1}), 1e-3);
}

TEST_CASE("the hunt refutes what is not convex, and nothing that is") {
  for (const char* convex : {"x log(x)", "log(1+exp(x))", "|x|", "3x+1", "7", "exp(9x)", "max(x,x^2)",
                             "(1e8+x)-1e8", "x^2-(x-1)^2", "-sqrt(x)", "sin(x)^2+cos(x)^2"}) {
    INFO(convex);
    CHECK_FALSE(isRefuted(convex));
  }
  for (const char* other :
       {"x^3", "sqrt|x|", "1/x^2", "x^2+0.01sin(30x)", "sqrt(x^2-1)", "-1e-6x^2", "sign(x)"}) {
    INFO(other);
    CHECK(isRefuted(other));
  }
  CHECK_FALSE(isRefuted("-log(1-1/(1+exp(-x)))", -40, 40));
  checkClose(checkChord(Formula("-x^2", 1), 3, -1).value_or(Violation{}).excess, 4, 1e-12);
}

TEST_CASE("a polygon is known convex exactly when no segment leaves it") {
  Dice dice(12);
  int convex = 0;
  for (int trial = 0; trial < 12; ++trial) {
    PlaneSet set{.shape = "polygon", .vertices = Matrix(5, 2)};
    for (int i = 0; i < 5; ++i) {
      const double angle = 2 * std::numbers::pi * i / 5;
      set.vertices.row(i) = (i == 0 && trial % 2 == 0 ? 0.1 : dice.uniform(1.4, 1.9)) *
                            vector({std::cos(angle), std::sin(angle)});
    }
    const auto found = set.counterexample({-2, 2, -2, 2});
    CHECK(set.isKnownConvex() == !found);
    if (found)
      CHECK((set.contains(found->head(2)) && set.contains(found->tail(2)) &&
             set.partsOutside(found->head(2), found->tail(2)).rows() > 0));
    convex += found ? 0 : 1;
  }
  CHECK(convex == 6);
  checkClose(PlaneSet{.shape = "ring"}.partsOutside(vector({-1, 0}), vector({1, 0})),
             Matrix{{-0.7, 0, 0.7, 0}}, 3e-3);
}

TEST_CASE("answers are marked by value, to three digits") {
  CHECK(marked("1/3", "0.33333333").isRight);
  CHECK(marked("0.333", "1/3").isRight);
  CHECK(marked("1.00", "1.005").isRight);
  CHECK(marked("0", "1e-17").isRight);
  CHECK(marked("2x-6", "(x-3)^2", 1, 0).isRight);
  CHECK(marked("2(x-3)", "(x-3)^2", 1, 0).isRight);
  CHECK(marked("3/x - 2/(1-x)", "3log(x)+2log(1-x)", 1, 0).isRight);
  CHECK(mentions(marked("0.33", "1/3").feedback, "Close"));
  CHECK(mentions(marked("-4", "4").feedback, "sign"));
  CHECK(mentions(marked("0", "1e-4").feedback, "too low"));
  CHECK(mentions(marked("0/0", "4").feedback, "not a finite"));
  CHECK(mentions(marked("x-3", "(x-3)^2", 1, 0).feedback, "half"));
  CHECK(mentions(marked("2x", "(x-3)^2", 1, 0).feedback, "constant"));
  CHECK(mentions(marked("|x|", "x", 1).feedback, "should give"));
  CHECK(mentions(marked("2x y", "x^2 y", 2, 1).feedback, "should give"));
}

}  // namespace optlab::testing
