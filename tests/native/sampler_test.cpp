#include "inference/sampler.hpp"

#include <numbers>

#include "compute/cpu/cpu_device.hpp"
#include "support.hpp"

namespace optlab::testing {
namespace {

constexpr const char* ring = "(sqrt(x^2+y^2)-6)^2/0.18";

struct Sampled {
  Moments moments;
  Outcome outcome;
  std::vector<float> positions;
};

Sampled sample(const char* formula, int particles, double rate, int steps, int slice = 1'000'000) {
  CpuDevice device;
  const Formula potential(formula, 2);
  Driver run(Sampler(device, potential, surveyTarget(potential),
                     {.particles = particles, .seed = 1, .spread = 2}, {.rate = rate}),
             steps);
  while (!run.ended()) run.advance(slice);
  run.solver().requestCensus();
  const Moments moments = run.solver().review(run.steps()).moments.value_or(Moments{});
  return {moments, run.outcome(), run.solver().cloud().positions(particles)};
}

Target survey(const char* formula) { return surveyTarget(Formula(formula, 2)); }

void checkSpread(Spread got, Spread expected, double tolerance) {
  checkClose(vector({got.mean, got.sd}), vector({expected.mean, expected.sd}), tolerance);
}

}  // namespace

TEST_CASE("the ring comes out with the bias of its step", "[heavy]") {
  const Spread fine = sample(ring, 20000, 0.005, 2000).moments.radius;
  CHECK(std::abs(fine.mean - 6.015) < 0.008);
  CHECK(std::abs(fine.sd - 0.304) < 0.006);
  const Sampled coarse = sample(ring, 20000, 0.05, 200);
  CHECK(std::abs(coarse.moments.radius.sd - 0.353) < 0.006);
  CHECK(mentions(coarse.outcome.message, "standard deviation of the radius"));
}

TEST_CASE("on a Gaussian the variance is exactly σ² / (1 − γ/2σ²)", "[heavy]") {
  const Moments got = sample("(x-3)^2/2 + y^2/8", 200000, 0.5, 100).moments;
  // Four standard errors of each mean are 0.0103 and 0.0185.
  checkSpread({got.x.mean - 3, got.x.sd}, {0, std::sqrt(1 / 0.75)}, 0.0103);
  checkSpread(got.y, {0, std::sqrt(4 / 0.9375)}, 0.0185);
}

TEST_CASE("particles keep to where the potential is defined", "[heavy]") {
  const Sampled gamma = sample("x - 4log(x) + y^2/2", 20000, 0.01, 3000);  // x is Gamma(5, 1)
  for (std::size_t i = 0; i < gamma.positions.size(); i += 2) REQUIRE(gamma.positions[i] > 0);
  CHECK(std::abs(gamma.moments.x.mean - 5) < 4 * std::sqrt(5.0 / 20000));
}

TEST_CASE("a particle's path depends on neither the slices nor the size of the cloud") {
  const auto few = sample(ring, 3, 0.05, 20).positions;
  const auto many = sample(ring, 300, 0.05, 20, 7).positions;
  CHECK(few == std::vector(many.begin(), many.begin() + 6));
}

TEST_CASE("a tight cloud far from the origin and the target keeps its spread") {
  CpuDevice device;
  const Formula potential(ring, 2);
  Sampler sampler(device, potential, {}, {.particles = 4000, .centre = {3000, -4000}, .spread = 0.1}, {});
  sampler.requestCensus();
  const Spread radius = sampler.review(0).moments.value_or(Moments{}).radius;
  checkSpread({radius.mean - 5000, radius.sd}, {0, 0.1}, 4 * 0.1 / std::sqrt(4000));
}

TEST_CASE("a valley that falls for ever has no finite integral") {
  for (const char* formula :
       {"x^2 - y", "x + y^2/2", "(x - 2y)^2 + 0.1x", "(y - x^2)^2 - x", "100x^2 + y/1000"}) {
    INFO(formula);
    CHECK_FALSE(survey(formula).hasFiniteIntegral);
  }
  checkSpread(survey("100x^2 + (y - 50000)^2/2").moments.value_or(Moments{}).y, {50000, 1}, 1e-6);
}

TEST_CASE("quadrature is right on a thin slanting ridge") {
  for (const auto& [formula, across, along] : {std::tuple("50(x-y)^2 + 0.005(x+y)^2", 50.0, 0.005),
                                               {"5000(x-y)^2 + 0.5(x+y)^2", 5000, 0.5},
                                               {"1e6(x+y)^2 + (x-y)^2", 1e6, 1}}) {
    INFO(formula);
    const Target target = survey(formula);
    checkClose(target.logIntegral, std::log(std::numbers::pi / (2 * std::sqrt(across * along))), 1e-3);
    checkSpread(target.moments.value_or(Moments{}).y, {0, std::sqrt((1 / across + 1 / along) / 8)}, 1e-3);
  }
}

TEST_CASE("a run that goes wrong says so") {
  const Sampled wild = sample(ring, 20, 0.4, 400);
  CHECK(wild.outcome.status == Status::Diverged);
  CHECK(wild.positions.empty());
  CHECK(sample("x^2", 20, 0.05, 10).outcome.status == Status::NoOptimum);
  CHECK(refusalOf([] { return survey("log(-1-x^2)"); }).parameter == "formula");
  CHECK(refusalOf([] { return sample("x - log(x-100) + y^2", 20, 0.05, 10); }).parameter == "start");
}

TEST_CASE("quadrature finds known moments at any place and scale", "[heavy]") {
  const auto moments = [](const char* formula) { return survey(formula).moments.value_or(Moments{}); };
  const double pi = std::numbers::pi;
  checkSpread(moments("(x^2+y^2)/2").radius, {std::sqrt(pi / 2), std::sqrt(2 - pi / 2)}, 1e-4);
  checkSpread(moments("((x-300)^2 + (y+70)^2)/0.0002").x, {300, 0.01}, 1e-7);
  checkSpread(moments("x^2/2e6 + y^2/2").x, {0, 1000}, 1e-6);
  checkSpread(moments("-log(3exp(-(x+4)^2/2) + exp(-(x-4)^2/2)) + y^2").x, {-2, std::sqrt(13)}, 1e-6);
  checkSpread(moments("3.5log(1 + (x^2+y^2)/5)").x, {0, std::sqrt(5.0 / 3)},
              1e-4);  // Student's t, 5 degrees of freedom
  checkSpread(moments("x - 4log(x) + y^2").x, {5, std::sqrt(5)}, 1e-4);
}

TEST_CASE("quadrature gives no moments that do not exist", "[heavy]") {
  for (const char* formula :
       {"0", "x+y", "y^2", "-x^2-y^2", "log(x)", "(x-y)^2", "cos(x)+cos(y)", "log(1+x^2+y^2)"}) {
    INFO(formula);
    CHECK_FALSE(survey(formula).hasFiniteIntegral);
  }
  // A valley too thin and slanted for the grid: any moments given must be the right ones.
  if (const auto thin = survey("(y-0.37x)^2/2 + x^2/2e6").moments) checkSpread(thin->x, {0, 1000}, 1e-2);
  const Target cauchy = survey("1.5log(1+x^2+y^2)");
  CHECK(cauchy.hasFiniteIntegral);
  CHECK_FALSE(cauchy.moments.has_value());
}

}  // namespace optlab::testing
