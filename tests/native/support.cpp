#include "support.hpp"

#include <array>

#include "core/text.hpp"

namespace optlab::testing {

void checkClose(double got, double expected, double tolerance) {
  INFO("got " << text(got, 17) << ", expected " << text(expected, 17));
  CHECK(std::abs(got - expected) <= tolerance * std::max(1.0, std::abs(expected)));
}

void checkClose(const Matrix& got, const Matrix& expected, double tolerance) {
  REQUIRE(got.rows() == expected.rows());
  REQUIRE(got.cols() == expected.cols());
  for (Index i = 0; i < got.size(); ++i) checkClose(got(i), expected(i), tolerance);
}

Matrix Dice::matrix(Index rows, Index columns) {
  Matrix result(rows, columns);
  for (Index i = 0; i < result.size(); ++i) result(i) = uniform();
  return result;
}

std::string Dice::smoothFormula(int depth) {
  if (depth == 0) return std::array<std::string, 3>{"x", "y", text(uniform(0.2, 2), 3)}[below(3)];
  constexpr auto patterns = std::to_array({"#+#",          "#-#",
                                           "#*#",          "#/(2+#^2)",
                                           "-#",           "#^2",
                                           "#^3/4",        "sin#",
                                           "cos#",         "tan(sin#)",
                                           "tanh#",        "atan#",
                                           "asin(sin#/2)", "acos(cos#/2)",
                                           "sinh(sin#)",   "cosh(cos#)",
                                           "exp(sin#)",    "log(1+#^2)",
                                           "sqrt(1+#^2)",  "(2+sin#)^(cos#)",
                                           "(1+#^2)^0.3",  "(1+#^2)^-2",
                                           "sigmoid#",     "1/(1+exp#)",
                                           "log(1+exp#)",  "log(2exp#+exp#/3)",
                                           "log(cosh#)",   "log2(2+cos#)"});
  std::string formula;
  for (const char c : std::string_view(patterns[below(patterns.size())])) {
    formula += c == '#' ? "(" + smoothFormula(depth - 1) + ")" : std::string(1, c);
  }
  return formula;
}

}  // namespace optlab::testing
