#include "inference/sampler.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "core/text.hpp"
#include "formula/evaluator.hpp"
#include "inference/langevin.hpp"
#include "inference/svgd.hpp"

namespace optlab {
namespace {

using Method = SwarmSettings::Method;
using Eigen::Vector2d;

Site<double> siteAt(Evaluator& slope, double x, double y) {
  slope.run(std::array{x, y});
  return {{x, y}, slope.output(0), {slope.output(1), slope.output(2)}};
}

}  // namespace

Sampler::Sampler(Device& device, const Formula& potential, const Target& target, const CloudSettings& cloud,
                 const SwarmSettings& settings)
    : potential_(potential),
      target_(target),
      swarm_(device, typedPotential(potential), settings, cloud.particles, cloud.seed,
             [&](std::span<float> columns) { drawStart(potential, cloud, columns); }),
      cloud_(device, swarm_.positions(), target, cloud),
      seed_(cloud.seed) {}

void Sampler::requestCensus() {
  cloud_.requestCensus();
  swarm_.requestTallies();
  if (swarm_.settings().method == Method::Svgd) cloud_.requestPositions(cloud_.table().rows);
}

const Census& Sampler::review(int steps) {
  census_ = cloud_.census();
  std::vector<Compared> compared;
  if (census_.moments && target_.moments) {
    const auto [got, exact] = std::pair(*census_.moments, *target_.moments);
    compared = {{"x", got.x, exact.x}, {"y", got.y, exact.y}, {"the radius", got.radius, exact.radius}};
  }
  swarm_.review(steps, compared);
  return census_;
}

std::optional<WorkedMove> Sampler::firstMove(int steps) const {
  const auto [method, rate, bandwidth] = swarm_.settings();
  const int particles = cloud_.table().rows;
  const std::vector<float> all = cloud_.positions(method == Method::Svgd ? particles : 1);
  if (all.empty()) return {};
  Evaluator slope(potential_.gradientProgram());
  const Site<double> here = siteAt(slope, all[0], all[1]);
  WorkedMove move{.position = Vector2d(here.x.data()), .gradient = Vector2d(here.gradient.data())};

  if (method == Method::Svgd) {
    const double precision = std::pow(swarm_.health().bandwidth, -2);
    std::array<Vector2d, 2> sums{Vector2d::Zero(), Vector2d::Zero()};
    for (std::size_t j = 0; j < all.size(); j += 2) {
      const Site<double> other = siteAt(slope, all[j], all[j + 1]);
      const std::array<Vector2d, 2> scores{-Vector2d(other.gradient.data()), Vector2d::Zero()};
      for (std::size_t k = 0; k < 2; ++k)
        sums[k] += Vector2d(steinTerm<2>(here.x.data(), other.x.data(), scores[k].data(), precision,
                                         [](double exponent) { return std::exp2(exponent); })
                                .data()) /
                   particles;
    }
    move.push = sums[1];
    move.pull = sums[0] - sums[1];
    move.next = move.position + rate * sums[0];
    return move;
  }
  std::array<float, 2> z{};
  fillNormal({.seed = seed_, .step = static_cast<std::uint32_t>(steps) + 1}, std::span(z).first(1),
             std::span(z).last(1));
  move.noise = Vector2d(z[0], z[1]);
  move.next = langevinMove<Vector>(move.position, move.gradient, move.noise, rate);
  const Site<double> there = siteAt(slope, move.next[0], move.next[1]);
  if (method == Method::Mala) move.chance = std::min(1.0, std::exp(logAcceptance(here, there, rate)));
  if (std::isnan(there.value)) move.chance = 0;
  return move;
}

Outcome Sampler::outcome(Progress progress) const {
  if (target_.hasFiniteIntegral) return swarm_.outcome(progress, census_.lost, cloud_.bound());
  return {.status = progress.atLimit || finished() ? Status::NoOptimum : Status::Running,
          .message = "There is no distribution to sample: exp(−V) does not fall off within " +
                     text(Target::reach) +
                     " of the origin, so its integral appears infinite. The particles will never settle."};
}

}  // namespace optlab
