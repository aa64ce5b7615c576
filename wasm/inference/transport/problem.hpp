#pragma once

#include <span>

#include "core/linear_algebra.hpp"

namespace optlab {

/// Places with their masses, which sum to 1. Those with none are left out.
struct Masses {
  /// Throws, naming `parameter`, if there is no mass at all.
  Masses(const Vector& given, const std::string& parameter);

  Index size() const { return mass.size(); }

  Vector mass;
  std::vector<int> places;  // their numbers among those given
  Index given;
};

/// Masses to move from sources to sinks, and the cost of each route.
class TransportProblem {
 public:
  /// Up to this many places a side, the costs and the plan are kept whole, and the exact plan is found.
  static constexpr int mostExact = 200;

  TransportProblem(const Vector& from, const Vector& to, const Matrix& costs);
  /// Each place is a row of coordinates, and a route costs its length, or with `isSquared` the square of
  /// that.
  TransportProblem(const Vector& from, const Vector& to, const Matrix& fromPoints, const Matrix& toPoints,
                   bool isSquared);

  bool isSmall() const { return costs_.size() > 0; }
  Vector costsFrom(Index source) const;
  /// Of a small problem.
  std::span<const double> storedCostsFrom(Index source) const {
    return {&costs_(0, source), static_cast<std::size_t>(costs_.rows())};
  }
  /// Of a small problem.
  double costOf(const Matrix& plan) const { return plan.cwiseProduct(costs_.transpose()).sum(); }
  /// No route costs more.
  double costBound() const;
  /// With rows and columns of zeros for the empty places.
  Matrix expanded(const Matrix& plan) const;

  Masses sources;
  Masses sinks;
  Matrix sourcePoints;
  Matrix sinkPoints;
  bool isSquared = false;

 private:
  Matrix costs_;  // a column for each source
};

}  // namespace optlab
