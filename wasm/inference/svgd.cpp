#include "inference/svgd.hpp"

namespace optlab {
namespace {

/// The median is that of the pairs among this many particles.
constexpr int mostForMedian = 1024;

Columns joined(Columns first, const Columns& second) {
  first.append_range(second);
  return first;
}

PairRule steinRule(int dimension) {
  return withDimension(dimension, [](auto d) {
    constexpr std::size_t count = d;
    return pairRuleOf<count + 1, 2 * count>([](const auto& own, const auto& other, auto twoTo) {
      return steinTerm<count>(own.data(), other.data(), &other[count], own[count], twoTo);
    });
  });
}

/// 1 if the squared distance is below the last of `own`.
PairRule nearnessRule(int dimension) {
  return withDimension(dimension, [](auto d) {
    constexpr std::size_t count = d;
    return pairRuleOf<count + 1, count>([](const auto& own, const auto& other, auto /*twoTo*/) {
      auto squared = like(own[0], 0);
      for (std::size_t k = 0; k < count; ++k) squared = squared + (own[k] - other[k]) * (own[k] - other[k]);
      return std::array{isBelow(squared, own[count])};
    });
  });
}

}  // namespace

Scheme svgd(const Potential& potential, double rate, int particles, std::optional<double> bandwidth) {
  const int dimension = potential.dimension;
  Scheme scheme(dimension);
  scheme.tallies = scheme.take(3);
  const auto [squaredMove, turn, precision] =
      std::array{scheme.tallies[0], scheme.tallies[1], scheme.tallies[2]};
  const auto [score, velocity, lastMove] =
      std::array{scheme.take(dimension), scheme.take(dimension), scheme.take(dimension)};
  const Probe probe(scheme, potential, scheme.x);
  const int sampled = std::min(particles, mostForMedian);
  const bool tracksMedian = !bandwidth && particles > 1;
  const Columns counts =
      scheme.take(tracksMedian ? 3 : 0);  // m², a particle's pairs within m, and all such pairs
  if (tracksMedian) scheme.median = counts[0];

  const auto findScore = [&](std::vector<Stage>& stages) {
    probe.sumData(stages);
    RowRecorder row(scheme);
    const Exprs gradient = probe.read(row).gradient;
    for (int k = 0; k < dimension; ++k) row[score[k]] = -gradient[k];
    if (tracksMedian && &stages == &scheme.step) {
      // Sorting has no place in a sum over pairs. So m moves by about a Newton step, towards where half are
      // within it.
      const Expr share = (row[counts[2]] - 1.0 * sampled) / (sampled * (sampled - 1.0));
      row[counts[0]] = larger(row[counts[0]] * exp(2.4 * (0.5 - share)), like(share, 1e-20));
    }
    row[precision] = tracksMedian ? 2 * std::log(particles + 1.0) / row[counts[0]]
                                  : row.graph().constant(std::pow(bandwidth.value_or(1), -2));
    // On a GPU each stage has its cost, so two maps in a row become one.
    RowMap* const before = stages.empty() ? nullptr : std::get_if<RowMap>(&stages.back());
    if (before == nullptr) {
      stages.emplace_back(row.finish());
    } else {
      before->rule = composed(before->rule, row.finish().rule);
    }
  };
  findScore(scheme.prepare);

  scheme.step.emplace_back(PairSum{
      steinRule(dimension), {0, joined(scheme.x, {precision})}, {0, joined(scheme.x, score)}, velocity});
  RowRecorder row(scheme);
  const Exprs x = row.get(scheme.x);
  Exprs next;
  row[squaredMove] = row[turn] = row.graph().constant(0);
  for (int k = 0; k < dimension; ++k) {
    const Expr move = rate / particles * row[velocity[k]];
    next.push_back(x[k] + move);
    row[squaredMove] = row[squaredMove] + square(move);
    row[turn] = row[turn] + move * row[lastMove[k]];
    row[lastMove[k]] = move;
  }
  row.set(scheme.x, probe.allowed(row, x, next));
  scheme.step.emplace_back(row.finish());
  if (tracksMedian) {
    const PairRule total =
        pairRuleOf<1, 1>([](const auto& /*own*/, const auto& other, auto /*twoTo*/) { return other; });
    scheme.step.emplace_back(PairSum{nearnessRule(dimension),
                                     {0, joined(scheme.x, {counts[0]}), sampled},
                                     {0, scheme.x, sampled},
                                     {counts[1]}});
    scheme.step.emplace_back(PairSum{total, {0, {counts[0]}}, {0, {counts[1]}, sampled}, {counts[2]}});
  }
  findScore(scheme.step);
  return scheme;
}

}  // namespace optlab
