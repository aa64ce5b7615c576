#include "statistics/polynomial.hpp"

#include <set>

#include "core/draws.hpp"
#include "core/input_error.hpp"
#include "formula/grid.hpp"

namespace optlab {

Sample sampleFunction(const Formula& function, double from, double to, int count) {
  Sample sample{.x = Vector::LinSpaced(count, from, to)};
  // A middle point that should be 0 must be, or 1/x would be fitted at 1e16.
  sample.x = (sample.x.array().abs() < 1e-15 * (to - from)).select(0.0, sample.x);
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

std::unique_ptr<Regression> fitPolynomial(const Sample& sample, int degree, RegressionSettings settings) {
  auto regression = std::make_unique<Regression>(powersOf(sample.x, degree), sample.y, settings);
  // At distinct points the powers are independent, so any lost rank is lost to rounding, and the fit with it.
  const auto distinct = std::ssize(std::set(sample.x.begin(), sample.x.end()));
  if (regression->rank() < std::min<Index>(distinct, degree + 1)) {
    throw InputError("degree",
                     "On this interval the powers of x are too alike to tell apart in sixteen digits. Lower "
                     "the degree, or move the interval nearer to 0.");
  }
  return regression;
}

Matrix powersOf(const Vector& x, int degree) {
  Matrix powers = Matrix::Ones(x.size(), degree + 1);
  for (int j = 1; j <= degree; ++j) powers.col(j) = powers.col(j - 1).cwiseProduct(x);
  return powers;
}

}  // namespace optlab
