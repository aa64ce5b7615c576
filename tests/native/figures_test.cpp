#include <algorithm>

#include "figures/contours.hpp"
#include "figures/density.hpp"
#include "formula/formula.hpp"
#include "support.hpp"

namespace optlab::testing {
namespace {

constexpr Colour black = 0xFF000000;
constexpr Colour white = 0xFFFFFFFF;

Contours shade(const std::string& formula, Window window = {-2, 2, -2, 2}) {
  return shadeContours(Formula(formula, 2).valueProgram(), window, 100,
                       {.ramp = {black, white}, .line = black});
}

}  // namespace

TEST_CASE("a pixel has the colour of its value's band, with y upwards") {
  Contours ramp = shade("y", {0, 1, 0, 1});
  REQUIRE(ramp.levels.size() == 9);
  for (int band = 0; band < 10; ++band) CHECK(ramp.image.row(94 - 10 * band)[50] == ramp.bands[band]);
  CHECK_FALSE(ramp.hasGaps);
}

TEST_CASE("where a formula is undefined, the rest is still drawn") {
  Contours half = shade("log(x)");
  CHECK(half.hasGaps);
  CHECK(half.image.row(50)[48] == 0);
  CHECK(half.image.row(50)[52] >= black);
  CHECK(half.levels.size() >= 5);
}

TEST_CASE("levels are few and ascending whatever the function does") {
  for (const char* formula : {"100(y-x^2)^2+(1-x)^2", "-exp(-9(x^2+y^2))", "1/x", "tan(3x)", "exp(300x)",
                              "1e9+x", "max(x,0)", "sign(x)", "1e-200x"}) {
    INFO(formula);
    const auto levels = shade(formula).levels;
    CHECK((levels.size() >= 3 && levels.size() <= 16));
    CHECK(std::ranges::adjacent_find(levels, std::greater_equal()) == levels.end());
  }
  CHECK(shade("100(y-x^2)^2+(1-x)^2").levels.front() <= 2);  // the valley floor shows
  CHECK(shade("7").bands.size() == 1);
  CHECK(shade("log(-1)").image.row(0)[0] == 0);
}

TEST_CASE("denser cells are shaded further along the ramp") {
  const std::vector<std::uint32_t> counts{0, 1, 10, 1000};
  const auto pixels = shadeDensity(counts, 2, {black, white}).pixels;
  CHECK(pixels[0] == 0);
  CHECK((pixels[1] < pixels[2] && pixels[2] < pixels[3]));
}

}  // namespace optlab::testing
