#include <numbers>

#include "formula/grid.hpp"
#include "formula/wgsl.hpp"
#include "smooth/formula_problem.hpp"
#include "support.hpp"

namespace optlab::testing {
namespace {

Iterate at(const std::string& formula, double x, double y) {
  return FormulaProblem(Formula(formula, 2)).at(vector({x, y}));
}

std::string repeated(const std::string& piece, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += piece;
  return result;
}

}  // namespace

TEST_CASE("formulas read as students type them") {
  const double x = 0.7;
  const double y = -1.3;
  using std::sin, std::cos, std::abs, std::numbers::pi, std::numbers::e;
  const std::vector<std::pair<std::string, double>> cases{
      {"2x", 2 * x},
      {"2xy", 2 * x * y},
      {"x(y+1)", x * (y + 1)},
      {"(x+1)(y-1)", (x + 1) * (y - 1)},
      {"x**2", x * x},
      {"x²y³", x * x * y * y * y},
      {"x⁻¹", 1 / x},
      {"x¹⁰", std::pow(x, 10)},
      {"-x^2", -x * x},
      {"2^-x", std::pow(2, -x)},
      {"2^x^2", std::pow(2, x * x)},
      {"x^2y", x * x * y},
      {"1/2x", x / 2},
      {"x/y/2", x / y / 2},
      {"ln(x)", std::log(x)},
      {"log10(100x)", std::log10(100 * x)},
      {"|y|", -y},
      {"||y|-2|", abs(-y - 2)},
      {"2|x||y|", -2 * x * y},
      {"πx", pi * x},
      {"2pi", 2 * pi},
      {"2e", 2 * e},
      {"2e-1", 0.2},
      {"2e-x", 2 * e - x},
      {"2e^x", 2 * std::exp(x)},
      {"2exp(x)", 2 * std::exp(x)},
      {"x_1 − x_2", x - y},
      {"x₁·x₂", x * y},
      {"np.sin(x)", sin(x)},
      {"2*math.pi", 2 * pi},
      {"xsin(y)", x * sin(y)},
      {"sin x cos y", sin(x) * cos(y)},
      {"sin 2x", sin(2 * x)},
      {"sin x^2", sin(x * x)},
      {"sin(x)^2", sin(x) * sin(x)},
      {"½(cos²x + sin²y)", (cos(x) * cos(x) + sin(y) * sin(y)) / 2},
      {"√2 x", std::numbers::sqrt2 * x},
      {"e^{-x}", std::exp(-x)},
      {"max(x, y, 1)", 1},
      {"min(x, y)", y},
      {"pow(y, 3)", y * y * y},
      {"y^100", std::pow(y, 100)},
      {"f(x, y) = x + y", x + y},
      {"\u00A0.5\t+\r\nx ", 0.5 + x},
      {"x - -y", x + y}};
  for (const auto& [formula, value] : cases) {
    INFO(formula);
    checkClose(at(formula, x, y).value, value, 1e-14);
  }
}

TEST_CASE("a bad formula is refused at its column") {
  const std::vector<std::tuple<std::string, int, const char*>> cases{
      {"", 1, "Type a formula"},
      {"sin(x", 4, "never closed"},
      {"z+1", 1, "variables are x and y"},
      {"x+", 3, "ends too soon"},
      {"x)", 2, "closes nothing"},
      {"x²+π*foo", 6, "foo"},
      {"0,5*x", 2, "point"},
      {"x 2", 3, "operator"},
      {"1.2.3", 4, "operator"},
      {"x[0]", 2, "indexed"},
      {"x_{1}", 2, "subscript"},
      {"x2+y", 4, "not both"},
      {"exp2(x)", 1, "not known"},
      {"sin^-1(x)", 5, "asin"},
      {"y=x", 2, "equation"},
      {"x$", 2, "no meaning"},
      {"2½x", 2, "operator"},
      {"cos pi/2", 1, "unclear"},
      {"sin 2(x+1)", 1, "unclear"},
      {"x+😀", 3, "😀"},
      {"1e999", 1, "too large"},
      {"max(x)", 6, "two arguments"},
      {"log(x,2)", 6, "Too many"},
      {"(x]", 1, "never closed"},
      {"|x", 1, "never closed"},
      {"sin", 1, "brackets"},
      {"*x", 1, "before"},
      {"<b>", 1, "no meaning"},
      {repeated("(", 10000), 201, "nested"},
      {repeated("-", 10000) + "x", 201, "nested"},
      {repeated("x^", 5000) + "x", 401, "nested"},
      {repeated("sin ", 4000) + "x", 801, "nested"},
      {repeated("(", 10000) + "x" + repeated(")", 10000), 20001, "at most"}};
  for (const auto& [formula, column, words] : cases) {
    const InputError error = refusalOf([&] { return Formula(formula, 2); });
    INFO(formula.substr(0, 20) << ": " << error.what());
    CHECK(error.column == column);
    CHECK(mentions(error.what(), words));
  }
}

TEST_CASE("any text gives a formula or a refusal") {
  const std::vector<std::string> pieces{"x", "y", "2", ".", "e",   "(",   ")",  "|", ",", "^",    "²",
                                        "-", "*", "/", " ", "sin", "max", "f(", "=", "_", "\xE2", "π"};
  Dice dice(1);
  int accepted = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    std::string text;
    for (int i = dice.below(7); i >= 0; --i) text += pieces[dice.below(static_cast<int>(pieces.size()))];
    try {
      const Formula formula(text, 2);
      CHECK(formula.mathML().starts_with("<mrow>"));
      CHECK(formula.curvatureProgram().outputs.size() == 2);
      ++accepted;
    } catch (const InputError& error) {
      CHECK((error.column >= 1 && error.column <= std::ssize(text) + 1));
    }
  }
  CHECK(accepted > 100);
}

TEST_CASE("the longest sum is read without recursion") {
  const Iterate point = at(repeated("x+", 9999) + "y", 2, 3);
  CHECK(point.value == 20001);
  CHECK(point.gradient == vector({9999, 1}));
}

TEST_CASE("derivatives agree with central differences") {
  Dice dice(2);
  for (int trial = 0; trial < 300; ++trial) {
    const std::string formula = dice.smoothFormula(1 + trial % 3);
    INFO(formula);
    FormulaProblem problem(Formula(formula, 2));
    const Iterate point = problem.at(dice.matrix(2, 1));
    const Matrix hessian = problem.hessian(point.x);
    for (int i = 0; i < 2; ++i) {
      const Vector h = 1e-6 * Vector::Unit(2, i);
      const Iterate ahead = problem.at(point.x + h);
      const Iterate behind = problem.at(point.x - h);
      checkClose(point.gradient[i], (ahead.value - behind.value) / 2e-6, 1e-6);
      checkClose(hessian.col(i), (ahead.gradient - behind.gradient) / 2e-6, 1e-6);
    }
  }
}

TEST_CASE("kinks have a subgradient, and an unused branch cannot spoil it") {
  CHECK(at("|x| + sqrt(y^2)", 0, 0).gradient == vector({0, 0}));
  CHECK(at("max(x, 2y)", 1, 3).gradient == vector({0, 2}));
  CHECK(at("sqrt(max(x, 0)) + y", -1, 0).gradient == vector({0, 1}));
}

TEST_CASE("logarithms of exponentials neither overflow nor underflow") {
  checkClose(at("log(1 + exp(x))", 800, 0).value, 800, 1e-15);
  checkClose(at("log(1 + exp(x))", 800, 0).gradient, vector({1, 0}), 1e-15);
  checkClose(at("-log(0.3exp(-x^2) + 0.7exp(-(x-1)^2))", 100, 0).value, 99 * 99 - std::log(0.7), 1e-15);
  CHECK(at("1/(1 + exp(-x)) + exp(y)/(1 + exp(y))", -800, 800).gradient == vector({0, 0}));
}

TEST_CASE("simplifying leaves an undefined formula undefined") {
  for (const char* formula :
       {"0*log(x)", "max(log(x), 0)", "min(0, sqrt(x))", "log(x) - log(x)", "sqrt(x)^2", "x^0.5"}) {
    INFO(formula);
    CHECK(std::isnan(at(formula, -1, 0).value));
    CHECK(at(formula, -1, 0).gradient.hasNaN());
    CHECK(FormulaProblem(Formula(formula, 2)).hessian(vector({-1, 0})).hasNaN());
  }
}

TEST_CASE("a grid has the values of its points") {
  Dice dice(3);
  const Vector xs = dice.matrix(259, 1);  // a block and a bit
  const Vector ys = dice.matrix(2, 1);
  for (int trial = 0; trial < 20; ++trial) {
    const Formula formula(dice.smoothFormula(3), 2);
    const Matrix values = valuesOnGrid(formula.valueProgram(), xs, ys);
    for (const Index i : {0, 255, 256, 258})
      CHECK(values(i, 1) == FormulaProblem(formula).at(vector({xs[i], ys[1]})).value);
  }
}

TEST_CASE("MathML has the brackets that the meaning needs") {
  const auto plain = [](const char* formula) {
    std::string shown;
    bool inTag = false;
    for (const char c : Formula(formula, 2).mathML()) {
      if (!inTag && c != '<') shown += c;
      inTag = c == '<' || (inTag && c != '>');
    }
    return shown;
  };
  CHECK(plain("x-(y-1)") == "x−(y−1)");
  CHECK(plain("(x-y)-1") == "x−y−1");
  CHECK(plain("(-x)^2") == "(−x)2");
  CHECK(plain("-(x+y)*2*3") == "−(x+y)⋅2⋅3");
  CHECK(plain("x*-y") == "x(−y)");
  CHECK(plain("(1e-3)^x") == "(1×10−3)x");
}

TEST_CASE("a shader holds no number from the formula") {
  const WgslProgram first = toWgsl(Formula("123.5x + log(0)", 2).valueProgram());
  const WgslProgram second = toWgsl(Formula("7x + exp(100)", 2).valueProgram());
  CHECK(first.statements == second.statements);
  CHECK(first.constants.front() == 123.5F);
}

}  // namespace optlab::testing
