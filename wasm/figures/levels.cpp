#include "figures/levels.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace optlab {
namespace {

/// …, 0.5, 1, 2, 5, 10, … with rung 0 at 1.
double rung(int number) {
  const int decade = static_cast<int>(std::floor(number / 3.0));
  return std::array{1, 2, 5}[number - 3 * decade] * std::pow(10.0, decade);
}

int firstRungFrom(double value) {
  int number = 3 * static_cast<int>(std::floor(std::log10(value)));
  while (rung(number) < value) ++number;
  return number;
}

std::vector<double> evenLevels(double low, double high) {
  const double spacing = rung(firstRungFrom((high - low) / 14));
  const double first = std::floor(low / spacing) + 1;
  std::vector<double> levels;
  for (int k = 0; (first + k) * spacing < high; ++k) levels.push_back((first + k) * spacing);
  return levels;
}

/// Levels at 1, 2, 5, 10, … above `low`, starting no lower than `nearest`.
std::vector<double> crowdedLevels(double low, double nearest, double high) {
  const int last = firstRungFrom(high - low) - 1;
  const int first = firstRungFrom(std::max(nearest - low, (high - low) * 1e-12));
  const int stride = last - first > 15 ? 3 : 1;
  const int lowest = std::max(std::min(first, last - 5), last - 13 * stride);
  const double base = std::floor(low / rung(lowest)) * rung(lowest);
  std::vector<double> levels;
  for (int number = last; number >= lowest; number -= stride) {
    const double unit = std::pow(10.0, std::floor(std::log10(rung(number) / 1.9)));
    levels.insert(levels.begin(), std::round((base + rung(number)) / unit) * unit);
  }
  return levels;
}

}  // namespace

std::vector<double> contourLevels(const Matrix& values) {
  std::vector<double> sample;
  const Index stride = values.size() / 4000 | 1;
  double least = std::numeric_limits<double>::infinity();
  double most = -least;
  for (Index i = 0; i < values.size(); ++i) {
    if (!(std::abs(values(i)) < 1e300)) continue;
    least = std::min(least, values(i));
    most = std::max(most, values(i));
    if (i % stride == 0) sample.push_back(values(i));
  }
  if (sample.empty() || most - least <= std::max(1e-290, 1e-13 * std::abs(most))) return {};

  const auto quantile = [&](double p) {
    const auto at = sample.begin() + static_cast<Index>(p * static_cast<double>(sample.size() - 1));
    std::ranges::nth_element(sample, at);
    return *at;
  };

  const double position = (quantile(0.5) - least) / (most - least);
  if (position < 0.3)
    return crowdedLevels(least, std::max(quantile(0.015), least + (quantile(0.95) - least) * 1e-7), most);
  if (position > 0.7) {
    auto levels =
        crowdedLevels(-most, -std::min(quantile(0.985), most - (most - quantile(0.05)) * 1e-7), -least);
    std::ranges::reverse(levels);
    for (double& level : levels) level = -level;
    return levels;
  }
  // A pole, as in 1/x, would leave all the rest in one band.
  const double middle = quantile(0.95) - quantile(0.05);
  const bool hasPoles = middle < 0.15 * (most - least) && middle > 1e-6 * (most - least);
  return hasPoles ? evenLevels(quantile(0.05), quantile(0.95)) : evenLevels(least, most);
}

}  // namespace optlab
