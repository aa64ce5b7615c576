#include "inference/sampler.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "core/text.hpp"
#include "formula/evaluator.hpp"
#include "inference/langevin.hpp"

namespace optlab {

Sampler::Sampler(Device& device, const Formula& potential, const Target& target, const CloudSettings& cloud,
                 double rate)
    : device_(&device),
      potential_(potential),
      target_(target),
      cloud_(device, potential, target, cloud),
      rule_(langevinRule(potential, rate)),
      seed_(cloud.seed),
      rate_(rate) {}

void Sampler::step(int count) {
  const auto steps = static_cast<std::uint32_t>(count);
  device_->map(rule_, cloud_.table(), {.seed = seed_, .firstStep = nextStep_, .steps = steps});
  nextStep_ += steps;
}

std::optional<WorkedMove> Sampler::firstMove(int steps) const {
  const std::vector<float> at = cloud_.positions(1);
  if (at.empty()) return {};
  std::array<float, 2> z{};
  fillNormal({.seed = seed_, .step = static_cast<std::uint32_t>(steps) + 1}, std::span(z).first(1),
             std::span(z).last(1));
  Evaluator slope(potential_.gradientProgram());
  slope.run(std::array<double, 2>{at[0], at[1]});
  WorkedMove move{.position = Eigen::Vector2d(at[0], at[1]),
                  .gradient = Eigen::Vector2d(slope.output(1), slope.output(2)),
                  .noise = Eigen::Vector2d(z[0], z[1])};
  move.next = langevinStep(potential_, rate_, move.position, move.noise);
  return move;
}

/// Names the moment that is farthest from the target's, if that is more than chance and rounding explain.
std::string Sampler::comparison() const {
  if (!target_.moments) return " Quadrature gives no reliable moments for this target to compare with.";
  if (!census_.moments) return "";
  // Four standard errors of a mean; as many for a standard deviation, up to a kurtosis of 5.
  const double chance = 4 / std::sqrt(cloud_.table().rows) + 2e-3;
  double worst = chance;
  std::string finding = " The means and standard deviations match the target's to within sampling error.";
  for (const auto& [name, member] :
       {std::pair("x", &Moments::x), {"y", &Moments::y}, {"the radius", &Moments::radius}}) {
    const Spread got = (*census_.moments).*member;
    const Spread exact = (*target_.moments).*member;
    for (const auto& [statistic, field] :
         {std::pair("mean", &Spread::mean), {"standard deviation", &Spread::sd}}) {
      const double gap = std::abs(got.*field - exact.*field) / exact.sd;
      if (gap <= worst) continue;
      worst = gap;
      finding = std::string(" The ") + statistic + " of " + name + " is " + text(got.*field) +
                " where the target's is " + text(exact.*field) +
                ". Either the step is too large, or there have been too few steps.";
    }
  }
  return finding;
}

Outcome Sampler::outcome(Progress progress) const {
  const std::string steps = counted(progress.steps, "step");
  const int particles = cloud_.table().rows;
  const bool ended = progress.atLimit || finished();
  if (!target_.hasFiniteIntegral) {
    return {.status = ended ? Status::NoOptimum : Status::Running,
            .message = "There is no distribution to sample: exp(−V) does not fall off within " +
                       text(Target::reach) +
                       " of the origin, so its integral appears infinite. The particles will never settle."};
  }
  if (finished()) {
    return {.status = Status::Diverged,
            .message = "Diverged within " + steps + ": " + text(census_.lost, 10) + " of " +
                       counted(particles, "particle") + " ran past " + text(cloud_.bound(), 2) +
                       " or met an undefined gradient. A step of " + text(rate_) +
                       " overshoots wherever V curves by more than " + text(2 / rate_) +
                       "; try a smaller one.",
            .evidence = Evidence{.quantity = "lost particles", .value = static_cast<double>(census_.lost)}};
  }
  if (!ended) return {.message = counted(particles, "particle") + " after " + steps + "."};
  return {.status = Status::StepLimit,
          .message = "Finished " + steps + " with " + counted(particles, "particle") + "." + comparison()};
}

}  // namespace optlab
