#include "core/draws.hpp"

#include <ranges>

#include "core/random.hpp"

namespace optlab {
namespace {

template <class Fill>
Matrix filled(Fill fill, NoiseSource source, Index rows, Index columns) {
  const auto pairs = static_cast<std::size_t>(rows * columns + 1) / 2;
  std::vector<float> values(2 * pairs);
  fill(source, std::span(values).first(pairs), std::span(values).last(pairs));
  return Eigen::MatrixXf::Map(values.data(), rows, columns).cast<double>();
}

int below(int bound, std::uint32_t counter, std::uint32_t seed, std::uint32_t stream) {
  std::uint32_t other = 0;
  threefry::scramble(counter, other, seed, stream);
  return static_cast<int>((std::uint64_t{counter} * bound) >> 32U);
}

}  // namespace

Matrix Draws::normal(Index rows, Index columns) {
  return filled(fillNormal, {.seed = seed_, .stream = stream_++}, rows, columns);
}

Matrix Draws::uniform(Index rows, Index columns) {
  return filled(fillUniform, {.seed = seed_, .stream = stream_++}, rows, columns);
}

std::vector<int> Draws::indices(int count, int bound) {
  std::vector<int> result(count);
  for (int i = 0; i < count; ++i) result[i] = below(bound, i, seed_, stream_);
  ++stream_;
  return result;
}

/// Fisher and Yates's shuffle.
std::vector<int> Draws::permutation(int count) {
  auto order = std::views::iota(0, count) | std::ranges::to<std::vector>();
  for (int i = count - 1; i > 0; --i) std::swap(order[i], order[below(i + 1, i, seed_, stream_)]);
  ++stream_;
  return order;
}

}  // namespace optlab
