#include "inference/swarm.hpp"

#include <algorithm>

#include "core/input_error.hpp"
#include "core/text.hpp"
#include "inference/langevin.hpp"
#include "inference/svgd.hpp"

namespace optlab {
namespace {

using Method = SwarmSettings::Method;

/// Among the first few hundred.
float squaredMedianDistance(const Eigen::MatrixXf& x) {
  std::vector<float> squares;
  for (Index i = 0; i < std::min<Index>(x.rows(), 300); ++i) {
    for (Index j = 0; j < i; ++j) squares.push_back((x.row(i) - x.row(j)).squaredNorm());
  }
  const auto middle = squares.begin() + std::ssize(squares) / 2;
  std::ranges::nth_element(squares, middle);
  return std::max(*middle, 1e-20F);
}

double gapOf(const Compared& each, double Spread::* field) {
  return std::abs(each.got.*field - each.exact.*field) / each.exact.sd;
}

}  // namespace

Scheme schemeOf(const Potential& potential, const SwarmSettings& settings, int particles) {
  if (settings.method == Method::Langevin) return langevin(potential, settings.rate);
  if (settings.method == Method::Mala) return mala(potential, settings.rate);
  if (particles > 16'000)
    throw InputError("particles", "SVGD takes at most 16,000, since each step goes through every pair.");
  return svgd(potential, settings.rate, particles,
              settings.bandwidth > 0 ? std::optional(settings.bandwidth) : std::nullopt);
}

Swarm::Swarm(Device& device, const Potential& potential, const SwarmSettings& settings, int particles,
             std::uint32_t seed, const std::function<void(std::span<float>)>& drawStart)
    : device_(&device),
      settings_(settings),
      dimension_(potential.dimension),
      scheme_(schemeOf(potential, settings, particles)),
      table_{device.allocate(particles * scheme_.columns), particles, scheme_.columns},
      sweep_{.seed = seed, .firstStep = 1, .clock = scheme_.clock},
      sums_(device.allocate(std::max(1, static_cast<int>(scheme_.tallies.size())) * Device::partialSums)) {
  const auto viewOf = [&](Table table) {
    return Eigen::Map<Eigen::MatrixXf>(device.host(table.buffer).data(), table.rows, table.columns);
  };
  drawStart(device.host(table_.buffer).first(static_cast<std::size_t>(particles) * dimension_));
  if (scheme_.median)
    viewOf(table_).col(*scheme_.median).setConstant(squaredMedianDistance(viewOf(positions())));
  std::vector tables{table_};
  if (const auto rows = static_cast<int>(potential.rows.rows()); rows > 0) {
    tables.push_back({device.allocate(rows * dimension_), rows, dimension_});
    viewOf(tables[1]) = potential.rows.cast<float>();
  }
  for (const Table& table : tables) device.upload(table.buffer);
  if (!scheme_.prepare.empty()) device.run(device.compile({tables, scheme_.prepare, sweep_}), 1);
  if (scheme_.step.size() > 1) circuit_ = device.compile({tables, scheme_.step, sweep_});
  if (settings.method == Method::Mala) ++sweep_.firstStep;  // its first proposal has been drawn
}

/// Where a step is a single map, many are taken at once.
void Swarm::step(int count) {
  if (scheme_.step.size() > 1) return device_->run(circuit_, count);
  sweep_.steps = count;
  device_->map(std::get<RowMap>(scheme_.step[0]).rule, table_, sweep_);
  sweep_.firstStep += count;
}

void Swarm::requestTallies() {
  if (scheme_.tallies.empty()) return;
  Graph graph;
  const int columns = scheme_.tallies.back() + 1;
  const Exprs tallies = graph.inputs(static_cast<int>(scheme_.tallies.size()), scheme_.tallies[0]);
  device_->sum({tallies, columns}, {table_.buffer, table_.rows, columns}, sums_);
  device_->download(sums_);
}

void Swarm::review(int steps, std::vector<Compared> compared) {
  compared_ = std::move(compared);
  tallies_ = device_->totals(sums_);
  for (double& tally : tallies_) tally /= table_.rows;
  health_ = {.chance = 4 / std::sqrt(table_.rows)};
  if (settings_.method == Method::Mala && steps > 0) health_.acceptance = tallies_[0] / steps;
  if (settings_.method == Method::Svgd) health_.bandwidth = 1 / std::sqrt(tallies_[2]);
  for (const Compared& each : compared_)
    health_.distance =
        std::fmax(health_.distance, std::max(gapOf(each, &Spread::mean), gapOf(each, &Spread::sd)));
  // About a hundred to a factor of e, and always the latest.
  if (history_.size() > 1 && history_.back()[0] < 1.01 * history_[history_.size() - 2][0])
    history_.pop_back();
  if (!compared_.empty() && (history_.empty() || history_.back()[0] < steps))
    history_.emplace_back(Eigen::Vector2d(steps, health_.distance));
}

/// Names the moment that is farthest from the target's, if that is more than chance and rounding explain.
std::string Swarm::comparison() const {
  if (compared_.empty())
    return " Quadrature gives no reliable moments to compare with, and this target may have no finite "
           "integral.";
  if (settings_.method == Method::Svgd && tallies_[1] < -0.3 * tallies_[0]) {
    const double narrowest =
        std::ranges::min(compared_, {}, [](const Compared& each) { return each.exact.sd; }).exact.sd;
    if (const double swing = std::sqrt(tallies_[0]); swing > 0.02 * narrowest)
      return " The step is too large: the particles swing back and forth, by " + text(swing, 2) +
             " at each step.";
  }
  if (table_.rows < 30) return " That is too few to compare their moments with the target's.";
  if (health_.distance <= health_.chance + 2e-3)
    return " The means and standard deviations match the target's to within sampling error.";
  const std::array causes{
      "Either the step is too large, or there have been too few steps.",
      "There have been too few steps, or too few were accepted.",
      "Either there have been too few steps, or the step or the bandwidth does not suit this target."};
  for (const Compared& each : compared_) {
    for (const auto& [statistic, field] :
         {std::pair("mean", &Spread::mean), {"standard deviation", &Spread::sd}}) {
      if (gapOf(each, field) == health_.distance)
        return std::string(" The ") + statistic + " of " + each.name + " is " + text(each.got.*field) +
               " where the target's is " + text(each.exact.*field) + ". " +
               causes[static_cast<int>(settings_.method)];
    }
  }
  return "";
}

Outcome Swarm::outcome(Progress progress, int lost, double bound) const {
  const std::string steps = counted(progress.steps, "step");
  const std::string particles = counted(table_.rows, "particle");
  const double rate = settings_.rate;
  if (lost > 0) {
    const std::string reason =
        settings_.method == Method::Svgd ? "" : " wherever V curves by more than " + text(2 / rate);
    return {Status::Diverged,
            "Diverged within " + steps + ": " + text(lost, 10) + " of " + particles + " ran past " +
                text(bound, 2) + " or met an undefined gradient. A step of " + text(rate) + " overshoots" +
                reason + "; try a smaller one.",
            Evidence{.quantity = "lost particles", .value = static_cast<double>(lost)}};
  }
  const double accepted = health_.acceptance;
  const std::string acceptance =
      std::isnan(accepted) ? "" : " " + text(100 * accepted, 3) + "% of the proposals were accepted.";
  if (!progress.atLimit) return {.message = particles + " after " + steps + "." + acceptance};
  if (accepted < 0.02)
    return {Status::Stalled,
            "Stalled: after " + steps + ", only" + acceptance + " A step of " + text(rate) +
                " overshoots, so the particles hardly move; try a smaller one.",
            Evidence{"acceptance", accepted, 0.02}};
  return {Status::StepLimit, "Finished " + steps + " with " + particles + "." + acceptance + comparison()};
}

}  // namespace optlab
