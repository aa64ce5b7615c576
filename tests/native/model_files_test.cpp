#include "constrained/files/read_model.hpp"
#include "support.hpp"

namespace optlab::testing {
namespace {

std::string refusal(const std::string& text) {
  return refusalOf([&] { readModel(text); }).what();
}

template <class Bounded>
void checkBounds(const std::vector<Bounded>& items, const std::vector<std::pair<double, double>>& expected) {
  REQUIRE(items.size() == expected.size());
  for (std::size_t k = 0; k < items.size(); ++k) {
    INFO(items[k].name);
    CHECK(std::pair(items[k].lower, items[k].upper) == expected[k]);
  }
}

}  // namespace

TEST_CASE("every way of writing the laptops gives the same model") {
  for (const char* text : {
           "max 300a + 500b; 3a + 4b <= 1800; b <= 350",
           "Maximize z = 300*a + 500*b\r\nsubject to\r\n  hours: 3a + 4b ≤ 1800,\r\n  b ≤ 350 # cards\r\n  "
           "a, b ≥ 0.\r\n",
           "/* laptops */\nmax 300a + 500b\n3a + 4b <= 1800 (assembly hours)\n2) b <= 350 (2) and a >= 0",
           "*SENSE:Maximize\nROWS\n N z\n L h\n L c\nCOLUMNS\n a z 300 $ first\n a h 3\n b z 500 h 4\n b c "
           "1\nRHS\n r h 1800 c 350\nENDATA",
           "max:\n100(3a + 5b)\ns.t. 3a <= 1800 − 4b\n350 >= b // cards",
           "max 300a +\n 500b s.t. a/(1/3) + 2(b + b) - 800 <= 1e3; 2b - b <= 350",
           "\\ a file\nMAX\n obj: 300 a\n + 500 b\nST\n 3 a + 4 b\n <= 1800\n b < 350\nEND",
           "NAME\nOBJSENSE\n MAX\nROWS\n N z\n L h\n L c\nCOLUMNS\n a z 300 h 3\n b z 500 h 4\n b c 1\nRHS\n "
           "h 1800 c 350\nENDATA",
       }) {
    INFO(text);
    const LinearModel model = readModel(text);
    CHECK(model.maximise);
    checkClose(model.costs(), vector({300, 500}), 0);
    checkClose(model.denseMatrix(), Eigen::Matrix2d{{3, 4}, {0, 1}}, 1e-15);
    checkBounds(model.rows, {{-infinity, 1800}, {-infinity, 350}});
    checkBounds(model.variables, {{0, infinity}, {0, infinity}});
  }
}

TEST_CASE("a typed variable is at least 0 unless the model plainly says otherwise") {
  const LinearModel model = readModel(
      "min a+b+c+d+f+g+h+k; free a; b >= -5; c <= 0; d <= -3; 1 <= f <= 4; g binary; -h <= 5; k <= -1; k >= "
      "0");
  checkBounds(model.variables, {{-infinity, infinity},
                                {-5, infinity},
                                {-infinity, 0},
                                {-infinity, infinity},
                                {1, 4},
                                {0, 1},
                                {0, infinity},
                                {0, infinity}});
  CHECK(model.rowCount() == 3);
  const LinearModel wordy =
      readModel("max a + b + c + d; a, b >= 0 and integer; c ∈ {0, 1}; d is unrestricted in sign");
  checkBounds(wordy.variables, {{0, infinity}, {0, infinity}, {0, 1}, {-infinity, infinity}});
  CHECK(std::ranges::count(wordy.variables, true, &Variable::isInteger) == 3);
}

TEST_CASE("a fault in a model is named, with its line") {
  for (const auto& [text, words] : std::initializer_list<std::pair<const char*, const char*>>{
           {"max x + y\nx + 2x*y <= 4", "Line 2: “2x*y” is not linear"},
           {"max x^2 + y", "“x^2” is not linear"},
           {"max x² + y", "“x^2” is not linear"},
           {"max x + sin(y) + 1", "“sin(y)” is not linear"},
           {"max x + 1/y", "“1/y” is not linear"},
           {"max |x - y| + x", "“|x - y|” is not linear"},
           {"max (x + 1)(y + 1)", "is not linear"},
           {"max x + y\n\n3xy <= 4", "Line 3: “xy” reads as a product"},
           {"min 2e1 + 3e2; e1 + e2 >= 1", "could be a number or a multiple of e1"},
           {"max x\nx <= 1,800", "Line 2: Use a point for decimals"},
           {"Max\n x\nSt\n x² <= 4\nEnd", "“x²” is not linear"},
           {"Max\n x\nSt\n sqrt(x) <= 4\nEnd", "“sqrt(x)” is not linear"},
           {"Max\n x\nSt\n x/2 <= 4\nEnd", "no brackets or division"},
           {"Max\n x\nSt\n 2(x+y) <= 4\nEnd", "no brackets or division"},
           {"max x\n(2) x <= 3", "label or a coefficient"},
           {"max x\n2. x <= 3", "label or a coefficient"},
           {"max x\nx <= 4 hours", "If it is a unit"},
           {"max P = 3x; x <= 4; P >= 100", "objective's name"},
           {"max x1 + y; x_1 + Y <= 4", "not the same variable as “x1”"},
           {"max x\nx < 4", "strict"},
           {"max x\nx + 4", "needs <="},
           {"max x; x <= 1; int z", "misspelt"},
           {"max x; a: x <= 1; a: x <= 2", "Two rows"},
           {"x <= 1", "objective"},
           {"max x; min x", "one objective"},
           {"max 1e400 x", "at most 1e15"},
           {"Min\n x + [ x^2 ]/2\nSt\n x >= 1\nEnd", "Line 2: “[ x^2 ]/2” is not linear"},
           {"Min\n x\nSt\n x >= 1\nSOS\n s1: S1:: x:1\nEnd", "not supported"},
           {"ROWS\n N z\nCOLUMNS\n x z 1 r 2\nENDATA", "Line 4: There is no row “r”"},
           {"ROWS\n N z\nCOLUMNS\n x z 1,5\nENDATA", "“1,5” is not a number"},
           {"ROWS\n N z\nCOLUMNS\n x z 1\nQUADOBJ\n x x 1\nENDATA", "not linear"},
           {"ROWS\n N z\nCOLUMNS\n x z 1\n", "cut short"},
       }) {
    INFO(text << " gave " << refusal(text));
    CHECK(mentions(refusal(text), words));
  }
  CHECK(mentions(refusal("max " + std::string(100'000, '(')), "too many brackets"));
}

TEST_CASE("a fixed MPS file has names with spaces, ranges, markers and a constant") {
  const LinearModel model = readModel(
      "NAME          SAMPLE\nROWS\n N  COST\n L  ROW 1\n G  ROW 2\n E  ROW 3\n E  ROW 4\n N  SPARE\nCOLUMNS\n"
      "    MARKER    'MARKER'                 'INTORG'\n"
      "    X 1       COST                1.   ROW 1               2.\n"
      "    X 2       ROW 2               1.   SPARE               9.\n"
      "    MARKER    'MARKER'                 'INTEND'\n"
      "    X 3       ROW 3               1.   ROW 4              -1.\n"
      "RHS\n"
      "              COST               -7.   ROW 1               4.\n"
      "              ROW 3               5.   ROW 4               5.\n"
      "RANGES\n"
      "    R         ROW 1               1.   ROW 2              -2.\n"
      "    R         ROW 3               3.   ROW 4              -3.\n"
      "BOUNDS\n"
      " UP B         X 2                 8.\n"
      " UP B         X 3                -1.\n"
      "ENDATA\n");
  CHECK(model.constant == 7);
  CHECK(model.variables[1].name == "X 2");
  CHECK((model.variables[1].isInteger && !model.variables[2].isInteger));
  checkBounds(model.rows, {{3, 4}, {0, 2}, {5, 8}, {2, 5}});
  checkBounds(model.variables, {{0, 1}, {0, 8}, {-infinity, -1}});
}

TEST_CASE("a damaged model is read or refused, and never crashes") {
  Dice dice(5);
  int read = 0;
  for (const std::string whole :
       {"max 3x + 2(y - 1)\nr: 1 <= x + y/2 <= 4; x, y >= 0; int x; free y",
        "\\* a *\\\nMax\n o: x + 2 y\nSt\n c: x - y >= -1\nBounds\n x free\n -1 <= y <= 3\nBin\n y\nEnd",
        "ROWS\n N z\n L r\nCOLUMNS\n x z 1 r 2\nRHS\n r 4\nRANGES\n r 1\nBOUNDS\n UP b x 3\nENDATA"}) {
    for (int trial = 0; trial < 1500; ++trial) {
      std::string text = whole;
      const auto anywhere = [&] { return dice.below(static_cast<int>(text.size())); };
      text.erase(anywhere(), dice.below(4));
      text.insert(anywhere(), whole.substr(dice.below(static_cast<int>(whole.size())), dice.below(5)));
      try {
        read += readModel(text).variables.empty() ? 0 : 1;
      } catch (const InputError& error) {
        CHECK(error.parameter == "model");
      }
    }
  }
  CHECK(read > 200);
}

}  // namespace optlab::testing
