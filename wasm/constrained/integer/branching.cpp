#include "constrained/integer/branching.hpp"

#include <algorithm>

namespace optlab {
namespace {

constexpr int reliableCount = 4;
constexpr int trialPivots = 40;
/// Trials stop after this many candidates in a row that were no better.
constexpr int patience = 8;

/// Keeps the part of a variable's range on one side of its value. Returns whether there is any.
bool keepSide(Simplex& simplex, Candidate candidate, bool isUp) {
  const auto [j, value] = candidate;
  simplex.setBounds(j, isUp ? std::ceil(value) : simplex.lower(j),
                    isUp ? simplex.upper(j) : std::floor(value));
  return simplex.lower(j) <= simplex.upper(j);
}

}  // namespace

void Pseudocosts::learn(Candidate candidate, bool isUp, double worsening) {
  for (Record* record : {&records_[candidate.variable][isUp], &overall_[isUp]}) {
    record->sum += std::max(worsening, 0.0) / std::max(candidate.distanceTo(isUp), 1e-4);
    ++record->count;
  }
}

double Pseudocosts::expectedWorsening(Candidate candidate, bool isUp) const {
  const Record& own = records_[candidate.variable][isUp];
  const Record& record = own.count > 0 ? own : overall_[isUp];
  return candidate.distanceTo(isUp) * (record.count > 0 ? record.sum / record.count : 1);
}

Candidate Pseudocosts::choose(std::vector<Candidate> candidates, const Simplex& simplex, Simplex& probe,
                              double cutoff) {
  const double bound = simplex.objective();
  const double floor = 1e-9 * std::abs(bound) + 1e-12;
  // The product favours a variable that worsens both branches. Where neither is, the more fractional wins.
  const auto scoreOf = [&](Candidate candidate, auto worsening) {
    return (worsening(false) + floor * candidate.distanceTo(false)) *
           (worsening(true) + floor * candidate.distanceTo(true));
  };
  const auto expectedScore = [&](Candidate candidate) {
    return scoreOf(candidate, [&](bool isUp) { return expectedWorsening(candidate, isUp); });
  };
  std::ranges::sort(candidates, {},
                    [&](Candidate each) { return std::pair(-expectedScore(each), each.variable); });

  Candidate best;
  double bestScore = -1;
  int failures = 0;
  for (const Candidate candidate : candidates) {
    const auto& [down, up] = records_[candidate.variable];
    double score = expectedScore(candidate);
    if (std::min(down.count, up.count) < reliableCount) {
      std::array<double, 2> worsenings{};
      for (const bool isUp : {false, true}) {
        probe = simplex;
        const bool isDead =
            !keepSide(probe, candidate, isUp) || probe.solveDual(cutoff, trialPivots) == Status::Infeasible;
        worsenings[isUp] = std::max(probe.objective() - bound, 0.0);
        learn(candidate, isUp, worsenings[isUp]);
        if (isDead) return candidate;
      }
      score = scoreOf(candidate, [&](bool isUp) { return worsenings[isUp]; });
    }
    if (score > bestScore) {
      std::tie(best, bestScore, failures) = std::tuple(candidate, score, 0);
    } else if (++failures == patience) {
      break;
    }
  }
  return best;
}

}  // namespace optlab
