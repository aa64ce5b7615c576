#include "statistics/polynomial.hpp"

#include "core/draws.hpp"
#include "core/input_error.hpp"
#include "formula/grid.hpp"

namespace optlab {

Sample sampleFunction(const Formula& function, double from, double to, int count) {
  Sample sample{.x = Vector::LinSpaced(count, from, to)};
  sample.y = valuesAt(function.valueProgram(), sample.x);
  Index kept = 0;
  for (Index i = 0; i < count; ++i) {
    if (!std::isfinite(sample.y[i])) continue;
    if (std::abs(sample.y[i]) > 1e40)
      throw InputError("formula", "The function passes 1e40 on this interval, which is too large to fit.");
    sample.x[kept] = sample.x[i];
    sample.y[kept++] = sample.y[i];
  }
  if (kept == 0) throw InputError("formula", "The function is not defined at any point of the interval.");
  return {.x = sample.x.head(kept), .y = sample.y.head(kept)};
}

Sample withNoise(Sample sample, double noise, std::uint32_t seed) {
  sample.y += noise * Draws(seed).normal(sample.y.size());
  return sample;
}

Matrix powersOf(const Vector& x, int degree) {
  Matrix powers = Matrix::Ones(x.size(), degree + 1);
  for (int j = 1; j <= degree; ++j) powers.col(j) = powers.col(j - 1).cwiseProduct(x);
  return powers;
}

}  // namespace optlab
