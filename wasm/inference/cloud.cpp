#include "inference/cloud.hpp"

#include <algorithm>
#include <bit>

#include "core/input_error.hpp"
#include "core/random.hpp"
#include "formula/evaluator.hpp"
#include "formula/properties.hpp"

namespace optlab {
namespace {

Program domainTest(const Formula& potential) {
  Graph graph;
  const Expr inside = insideDomain(potential.trace(graph, graph.inputs(2)));
  return {{&inside, 1}, 2};
}

double boundFor(const Target& target, const CloudSettings& settings) {
  constexpr double largest = 1e12;  // its square, summed over all particles, fits in float32
  if (!target.hasFiniteIntegral) return largest;
  const double start = std::hypot(settings.centre[0], settings.centre[1]) + 7 * settings.spread;
  return std::min(largest, 1000 * std::max({target.extent, start, 1.0}));
}

/// 1, then d and d² for x, y and the radius; all 0 for a lost particle. Each d is measured from the first
/// particle, or float32 would lose the spread of a tight cloud far from the origin.
Program censusTerms(double bound) {
  Graph graph;
  const auto in = graph.inputs(4);
  const auto isPresent = [=](Expr x, Expr y) {
    return record(Op::Within, x, bound) * record(Op::Within, y, bound);
  };
  const auto quantities = [](Expr x, Expr y) { return std::array{x, y, sqrt(square(x) + square(y))}; };
  const Expr present = isPresent(in[0], in[1]);
  std::vector<Expr> terms{present};
  for (std::size_t k = 0; k < 3; ++k) {
    const Expr pivot = record(Op::Keep, isPresent(in[2], in[3]), quantities(in[2], in[3])[k]);
    const Expr deviation = record(Op::Keep, present, quantities(in[0], in[1])[k] - pivot);
    terms.insert(terms.end(), {deviation, square(deviation)});
  }
  return {terms, 4};
}

}  // namespace

/// Rejection sampling, a block at a time. Moves use the noise of steps 1, 2, …; step 0 is for this.
void drawStart(const Formula& potential, const CloudSettings& settings, std::span<float> columns) {
  const auto [xs, ys] = std::pair(columns.first(settings.particles), columns.last(settings.particles));
  BlockEvaluator<float> test(domainTest(potential));
  constexpr std::size_t blockSize = BlockEvaluator<float>::blockSize;
  const std::array candidates{test.input(0), test.input(1)};
  std::size_t accepted = 0;
  for (std::uint32_t drawn = 0; accepted < xs.size(); drawn += blockSize) {
    if (drawn > 200 * (accepted + blockSize)) {
      throw InputError("start",
                       "The potential is not defined around the start. Move the start to where it is.");
    }
    (settings.square ? fillUniform : fillNormal)({.seed = settings.seed, .first = drawn}, candidates[0],
                                                 candidates[1]);
    for (std::size_t axis = 0; axis < 2; ++axis) {
      for (float& value : candidates[axis]) {
        value = static_cast<float>(settings.centre[axis] +
                                   settings.spread * (settings.square ? 2 * value - 1 : value));
      }
    }
    test.run(blockSize);
    for (std::size_t i = 0; i < blockSize && accepted < xs.size(); ++i) {
      if (test.output(0)[i] == 0) continue;
      xs[accepted] = candidates[0][i];
      ys[accepted++] = candidates[1][i];
    }
  }
}

Cloud::Cloud(Device& device, Table table, const Target& target, const CloudSettings& settings)
    : device_(&device),
      table_(table),
      bound_(boundFor(target, settings)),
      censusTerms_(censusTerms(bound_)),
      sums_(device.allocate(static_cast<int>(censusTerms_.outputs.size()) * Device::partialSums)) {}

void Cloud::requestCensus() {
  device_->sum(censusTerms_, table_, sums_);
  device_->download(sums_);
  requestPositions(1);
}

Census Cloud::census() const {
  const std::vector<double> sums = device_->totals(sums_);
  const double count = sums[0];
  if (count == 0) return {.lost = table_.rows};
  std::vector<float> pivots = positions(1);
  pivots.resize(2);
  pivots.push_back(std::hypot(pivots[0], pivots[1]));
  const auto spread = [&](std::size_t k) {
    const double mean = sums[2 * k + 1] / count;
    return Spread{.mean = pivots[k] + mean,
                  .sd = std::sqrt(std::max(0.0, sums[2 * k + 2] / count - mean * mean))};
  };
  return {.lost = table_.rows - static_cast<int>(count),
          .moments = Moments{.x = spread(0), .y = spread(1), .radius = spread(2)}};
}

void Cloud::requestPositions(int count) {
  for (const int first : {0, table_.rows}) device_->download(table_.buffer, first, count);
}

std::vector<float> Cloud::positions(int count) const {
  const auto columns = device_->host(table_.buffer);
  const auto bound = static_cast<float>(bound_);
  std::vector<float> pairs(2 * static_cast<std::size_t>(count));
  std::size_t kept = 0;
  for (int i = 0; i < count; ++i) {
    const float x = pairs[kept] = columns[i];
    const float y = pairs[kept + 1] = columns[table_.rows + i];
    if (std::abs(x) < bound && std::abs(y) < bound) kept += 2;
  }
  pairs.resize(kept);
  return pairs;
}

void Cloud::requestCounts(Window window, int side) {
  if (!counts_) counts_ = device_->allocate(maxSide * maxSide);
  Graph graph;
  const std::array position{(graph.input(0) - window.left) * (side / window.width()),
                            (window.top - graph.input(1)) * (side / window.height())};
  device_->histogram({position, 2}, table_, *counts_, side);
  device_->download(*counts_, 0, side * side);
}

std::vector<std::uint32_t> Cloud::counts(int side) const {
  std::vector<std::uint32_t> result(static_cast<std::size_t>(side) * side);
  if (!counts_) return result;
  const auto words = device_->host(*counts_).first(result.size());
  std::ranges::transform(words, result.begin(),
                         [](float word) { return std::bit_cast<std::uint32_t>(word); });
  return result;
}

}  // namespace optlab
