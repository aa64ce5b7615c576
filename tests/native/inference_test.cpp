#include <algorithm>
#include <catch2/generators/catch_generators.hpp>
#include <ranges>

#include "compute/cpu/cpu_device.hpp"
#include "core/text.hpp"
#include "inference/posterior.hpp"
#include "inference/transport/network_simplex.hpp"
#include "inference/transport/sinkhorn.hpp"
#include "inference/variational.hpp"
#include "reference.hpp"
#include "statistics/simulate.hpp"

namespace optlab::testing {
namespace {

using Method = SwarmSettings::Method;

Formula formulaOf(const Json& target) {
  if (target["type"] != "ring") return {"x^2/2", 1};
  const auto number = [&](const char* key) { return text(target[key].get<double>(), 17); };
  return {
      "(sqrt(x^2+y^2+" + number("smoothing") + ")-" + number("radius") + ")^2/(2*" + number("width") + "^2)",
      2};
}

double priorSdOf(const Json& target) { return std::sqrt(target["prior_variance"].get<double>()); }

void checkIterates(const Case& c, Method method) {
  const Json& target = c.input["target"];
  const Potential potential =
      target["type"] == "logistic"
          ? logisticPotential(toMatrix(target["X"]), toVector(target["y"]), priorSdOf(target))
          : typedPotential(formulaOf(target));
  const Matrix start = toMatrix(c.input["particles"]);
  std::vector<Matrix> noise;
  for (const Json& draws : c.input.value("noise", Json::array())) noise.push_back(toMatrix(draws));
  const Scheme scheme = schemeOf(potential, {method, c.input["rate"], c.input.value("bandwidth", 0.0)},
                                 static_cast<int>(start.rows()));
  const auto iterates =
      preciseIterates(scheme, potential, start, static_cast<int>(c.expected["iterates"].size()), noise);
  for (std::size_t k = 0; k < iterates.size(); ++k)
    checkClose(iterates[k], toMatrix(c.expected["iterates"][k]), c.tolerance);
}

Matrix planOf(const TransportProblem& problem, const Sinkhorn& sinkhorn) {
  auto rows = std::views::iota(0, problem.sources.size()) | std::ranges::to<std::vector>();
  return problem.expanded(sinkhorn.planRows(rows));
}

Sinkhorn solved(const TransportProblem& problem, const SinkhornSettings& settings, Device* device = nullptr) {
  Sinkhorn sinkhorn(problem, settings, device);
  while (!sinkhorn.ended()) {
    sinkhorn.advance(5);
    sinkhorn.review();
  }
  return sinkhorn;
}

}  // namespace

TEST_CASE("langevin.json") {
  forEachCase("langevin", 7, [](const Case& c) {
    const Json& target = c.input["target"];
    if (c.input["kind"] == "steps") {
      checkIterates(c, Method::Langevin);
    } else if (target["type"] == "ring") {
      const Spread radius = surveyTarget(formulaOf(target)).moments.value_or(Moments{}).radius;
      c.check(radius.mean, "mean_radius");
      c.check(radius.sd, "sd_radius");
    } else {
      const auto [mode, mean, covariance, sds] =
          posteriorMoments(toMatrix(target["X"]), toVector(target["y"]), priorSdOf(target));
      c.check(mode, "mode");
      c.check(mean, "mean");
      c.check(covariance.diagonal().cwiseSqrt(), "sd");
      c.check(sds, "sd");
    }
    return true;
  });
}

TEST_CASE("svgd.json") {
  forEachCase("svgd", 3, [](const Case& c) {
    checkIterates(c, Method::Svgd);
    return true;
  });
}

TEST_CASE("SVGD on SIMD floats follows the doubles, at awkward sizes") {
  const auto [particles, rows] = GENERATE(std::pair(1, 1), std::pair(7, 257), std::pair(259, 3));
  const Dataset data = simulateLogistic(rows, vector({1, -1, 0.5}), 2);
  const Potential potential = logisticPotential(data.x, data.y, 2);
  const SwarmSettings settings{Method::Svgd, 0.02, 0.7};
  CpuDevice device;
  PosteriorSampler sampler(device, potential, {}, settings, particles, 1);
  sampler.review(0);
  const Matrix expected =
      preciseIterates(schemeOf(potential, settings, particles), potential, sampler.particles(), 3, {}).back();
  sampler.step(3);
  sampler.review(3);
  checkClose(sampler.particles(), expected, 2e-6);
}

TEST_CASE("optimal_transport.json, on given costs") {
  forEachCase("optimal_transport", 5, [](const Case& c) {
    if (!c.input.contains("C")) return false;
    const TransportProblem problem(toVector(c.input["p"]), toVector(c.input["q"]), toMatrix(c.input["C"]));
    if (c.input["kind"] == "sweeps") {
      c.check(planOf(problem, solved(problem, {c.input["epsilon"], 2 * c.input["sweeps"].get<int>()})),
              "plan");
      return true;
    }
    c.check(solveExactly(problem).cost, "exact_cost");
    for (std::size_t k = 0; k < c.input["epsilons"].size(); ++k) {
      const Sinkhorn sinkhorn = solved(problem, {c.input["epsilons"][k], 1'000'000, 1e-11});
      const Case each{c.input, c.expected["entropic"][k], c.tolerance};
      each.check(planOf(problem, sinkhorn), "plan");
      each.check(sinkhorn.summary().cost, "cost");
      each.check(sinkhorn.summary().regularised, "objective");
    }
    return true;
  });
}

TEST_CASE("network simplex finds the best assignment, among ties too") {
  Dice dice(3);
  for (int trial = 0; trial < 200; ++trial) {
    const int n = 1 + dice.below(6);
    const Matrix costs = (dice.matrix(n, n).cwiseAbs() * (trial % 2 == 0 ? 3 : 1000)).array().floor();
    auto order = std::views::iota(0, n) | std::ranges::to<std::vector>();
    double least = HUGE_VAL;
    do {
      least = std::min(least, costs(Eigen::placeholders::all, order).trace() / n);
    } while (std::ranges::next_permutation(order).found);
    checkClose(solveExactly({Vector::Ones(n), Vector::Ones(n), costs}).cost, least, 1e-12);
  }
}

TEST_CASE(
    "on a line, with empty bins and unequal sizes, the cost is the area between the distribution functions") {
  Dice dice(4);
  for (int trial = 0; trial < 60; ++trial) {
    const auto histogram = [&] {
      Vector masses = (4 * dice.matrix(1 + dice.below(60), 1)).array().round().max(0);
      masses[dice.below(static_cast<int>(masses.size()))] += 1;
      return Vector(masses / masses.sum());
    };
    const Vector p = histogram();
    const Vector q = histogram();
    const auto placesOf = [](const Vector& masses) {
      return Vector::LinSpaced(masses.size(), 0, static_cast<double>(masses.size()) - 1);
    };
    const TransportProblem problem(p, q, placesOf(p), placesOf(q), false);
    double area = 0;
    for (Index k = 1; k < 60; ++k)
      area += std::abs(p.head(std::min(k, p.size())).sum() - q.head(std::min(k, q.size())).sum());
    const ExactPlan exact = solveExactly(problem);
    checkClose(exact.cost, area, 1e-12);
    checkClose(problem.expanded(exact.plan).rowwise().sum(), p, 1e-14);
    checkClose(problem.expanded(exact.plan).colwise().sum().transpose(), q, 1e-14);
    CHECK((exact.plan.array() > 0).count() < exact.plan.rows() + exact.plan.cols());
  }
}

TEST_CASE("every form of Sinkhorn takes the same steps, at any ε") {
  const double epsilon = GENERATE(10.0, 0.1, 3e-3, 1e-5);
  const bool isLarge = GENERATE(false, true);
  CAPTURE(epsilon, isLarge);
  Dice dice(5);
  const auto [n, m] = isLarge ? std::pair(13, 263) : std::pair(9, 14);
  const Vector p = dice.matrix(n, 1).array() + 1.1;
  const Vector q = dice.matrix(m, 1).array() + 1.1;
  const Matrix x = dice.matrix(n, 2);
  const TransportProblem problem(p, q, x, dice.matrix(m, 2), epsilon < 1);

  // The textbook's steps, in logarithms.
  Eigen::ArrayXXd logPlan(n, m);
  for (int i = 0; i < n; ++i) logPlan.row(i) = problem.costsFrom(i) / -epsilon;
  for (int step = 0; step < 41; ++step) {
    logPlan.colwise() -= logPlan.rowwise().maxCoeff().eval();
    logPlan.colwise() +=
        ((step % 2 == 0 ? problem.sources : problem.sinks).mass.array() / logPlan.exp().rowwise().sum())
            .log()
            .eval();
    logPlan.transposeInPlace();
  }
  const Matrix expected = logPlan.exp().transpose();

  checkClose(planOf(problem, solved(problem, {epsilon, 41})), expected, isLarge ? 1e-6 : 1e-10);
  checkClose(planOf(problem, solved(problem, {epsilon, 41, 0, true})), expected, 1e-10);
  CpuDevice device;
  if (epsilon > leastStreamedEpsilon(problem))
    checkClose(planOf(problem, solved(problem, {epsilon, 41}, &device)), expected, 1e-5);
}

TEST_CASE("variational_inference.json") {
  forEachCase("variational_inference", 7, [](const Case& c) {
    const Json& in = c.input;
    if (in["kind"] == "gaussian_mean") {
      const DensityModel model =
          normalMeanModel(toVector(in["data"]), in["noise_sd"], in["prior_mean"], in["prior_sd"]);
      const Vector start = toVector(in["start"]);
      Driver run(
          Variational(model, {.rate = in["rate"], .start = start.head(1), .spread = std::exp(start[1])}),
          in["steps"]);
      c.check(model.exact.value_or(Exact{}).logEvidence, "log_evidence");
      c.check(run.solver().stabilityLimit(), "stability_limit");
      c.check(run.solver().current().elbo, "elbo");
      c.check(run.solver().gradient(), "gradient");
      const Iterate sampled =
          Elbo(model).estimate(start, {toVector(in["noise"]), Vector::Constant(16, 1.0 / 16)});
      c.check(sampled.value, "sampled_elbo");
      c.check(sampled.gradient, "sampled_gradient");
      run.advance(1000);
      Matrix iterates = run.solver().history(1000).bottomRightCorner(run.steps(), 2);
      iterates.col(1) = iterates.col(1).array().log();
      c.check(iterates, "iterates");
      return true;
    }
    const bool isBeta = in["kind"] == "beta_logit";
    const DensityModel model = isBeta ? betaLogitModel(in["a"], in["b"])
                                      : normalModel(toVector(in["mean"]), toMatrix(in["covariance"]));
    const NormalFit best = Variational(model, {.start = Vector::Zero(model.dimension())}).best();
    for (const auto& [got, key] : {std::pair(best.mean, "mean"), {best.sd, "sd"}})
      isBeta ? c.check(got[0], key) : c.check(got, key);
    c.check(best.kl, "kl");
    return true;
  });
}

TEST_CASE("a typed normal has its closed forms, and both directions of KL find it with full rank") {
  // The precision is (2 1; 1 3), so the covariance is (3 −1; −1 2)/5.
  const DensityModel model = typedModel(Formula("(x-1)^2 + (x-1)(y+2) + 1.5(y+2)^2 - 7", 2));
  const Exact exact = model.exact.value_or(Exact{});
  const double logConstant = std::log(2 * std::numbers::pi / std::sqrt(5));
  checkClose(vector({exact.logEvidence, exact.entropy}), vector({logConstant + 7, logConstant + 1}), 1e-8);
  Driver run(
      Variational(
          model,
          {.isFullRank = true, .isForward = GENERATE(false, true), .rate = 0.1, .start = vector({0, 0})}),
      400);
  run.advance(400);
  const NormalFit q = run.solver().current();
  checkClose(vector({q.mean[0], q.mean[1], q.sd[0], q.sd[1], q.correlation, q.kl}),
             vector({1, -2, std::sqrt(0.6), std::sqrt(0.4), -1 / std::sqrt(6), 0}), 1e-6);
}

}  // namespace optlab::testing
