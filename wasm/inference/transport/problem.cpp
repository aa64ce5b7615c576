#include "inference/transport/problem.hpp"

#include "core/input_error.hpp"

namespace optlab {

Masses::Masses(const Vector& given, const std::string& parameter) : given(given.size()) {
  const double total = given.sum();
  if (!(total > 0)) throw InputError(parameter, "There is no mass at all.");
  for (int k = 0; k < given.size(); ++k) {
    if (given[k] / total > 0) places.push_back(k);
  }
  mass = given(places) / total;
}

TransportProblem::TransportProblem(const Vector& from, const Vector& to, const Matrix& costs)
    : sources(from, "from"), sinks(to, "to"), costs_(costs(sources.places, sinks.places).transpose()) {}

TransportProblem::TransportProblem(const Vector& from, const Vector& to, const Matrix& fromPoints,
                                   const Matrix& toPoints, bool isSquared)
    : sources(from, "from"),
      sinks(to, "to"),
      sourcePoints(fromPoints(sources.places, Eigen::placeholders::all)),
      sinkPoints(toPoints(sinks.places, Eigen::placeholders::all)),
      isSquared(isSquared) {
  if (std::max(sources.size(), sinks.size()) > mostExact) return;
  Matrix costs(sinks.size(), sources.size());
  for (Index i = 0; i < sources.size(); ++i) costs.col(i) = costsFrom(i);
  costs_ = std::move(costs);
}

Vector TransportProblem::costsFrom(Index source) const {
  if (isSmall()) return costs_.col(source);
  Vector squares = Vector::Zero(sinks.size());
  for (Index k = 0; k < sinkPoints.cols(); ++k)
    squares.array() += (sinkPoints.col(k).array() - sourcePoints(source, k)).square();
  return isSquared ? squares : squares.cwiseSqrt();
}

double TransportProblem::costBound() const {
  if (isSmall()) return costs_.maxCoeff();
  const double squared = (sourcePoints.colwise().maxCoeff() - sinkPoints.colwise().minCoeff())
                             .cwiseMax(sinkPoints.colwise().maxCoeff() - sourcePoints.colwise().minCoeff())
                             .squaredNorm();
  return isSquared ? squared : std::sqrt(squared);
}

Matrix TransportProblem::expanded(const Matrix& plan) const {
  Matrix all = Matrix::Zero(sources.given, sinks.given);
  all(sources.places, sinks.places) = plan;
  return all;
}

}  // namespace optlab
