#include "statistics/units.hpp"

namespace optlab {
namespace {

/// The centre and the length about it. A constant is centred exactly, or its rounding would be scaled up.
std::pair<double, double> sizeOf(const Vector& column) {
  if (column.minCoeff() == column.maxCoeff()) return {column[0], 1};
  const double centre = column.mean();
  const double largest = (column.array() - centre).abs().maxCoeff();
  return {centre, largest * ((column.array() - centre) / largest).matrix().norm()};
}

}  // namespace

Units unitsOf(const Dataset& data, double length) {
  const auto [level, size] = sizeOf(data.y);
  Units units{Vector(data.x.cols()), Vector(data.x.cols()), level, size / std::sqrt(data.y.size())};
  for (Index j = 0; j < data.x.cols(); ++j)
    std::tie(units.centres[j], units.scales[j]) = sizeOf(data.x.col(j));
  units.scales /= length;
  return units;
}

Dataset inUnits(Dataset data, const Units& units) {
  for (Index j = 0; j < data.x.cols(); ++j)
    data.x.col(j) = (data.x.col(j).array() - units.centres[j]) / units.scales[j];
  data.y.array() -= units.level;
  return data;
}

Vector rawCoefficients(const Vector& fitted, const Units& units) {
  const Vector slopes = fitted.tail(units.scales.size()).cwiseQuotient(units.scales);
  return (Vector(fitted.size()) << fitted[0] + units.level - slopes.dot(units.centres), slopes).finished();
}

}  // namespace optlab
