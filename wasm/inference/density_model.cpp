#include "inference/density_model.hpp"

#include <numbers>

#include "core/input_error.hpp"
#include "formula/differentiate.hpp"
#include "formula/grid.hpp"

namespace optlab {
namespace {

double logOfTwoPi() { return std::log(2 * std::numbers::pi); }

Program slopeOf(Expr value, const std::vector<Expr>& x) {
  std::vector<Expr> outputs = gradientOf(value, x);
  outputs.insert(outputs.begin(), value);
  return {outputs, static_cast<int>(x.size())};
}

/// The survey is of the plane, so one variable is given an independent standard normal for company.
DensityModel surveyed(const Tracer& potential, int dimension) {
  const auto spare = static_cast<double>(2 - dimension);
  const Target target = surveyTarget([&](Graph& graph, std::span<const Expr> x) {
    const Expr value = potential(graph, x.first(dimension));
    return dimension == 2 ? value : value + square(x[1]) / 2.0;
  });
  if (!target.hasFiniteIntegral)
    throw InputError(
        "formula", "exp(−V) appears to have no finite integral, so there is no distribution to approximate.");
  Graph graph;
  const auto x = graph.inputs(dimension);
  DensityModel model{.slope = slopeOf(potential(graph, x), x),
                     .bulk = target.bulk,
                     .isUndefinedInPlaces = target.isUndefinedInPlaces};
  if (!target.moments) return model;
  const auto& [across, up, radius] = *target.moments;
  const Eigen::Matrix2d covariance{{across.sd * across.sd, target.covariance},
                                   {target.covariance, up.sd * up.sd}};
  model.exact = Exact{
      target.logIntegral - spare * logOfTwoPi() / 2, target.entropy - spare * (logOfTwoPi() + 1) / 2,
      Eigen::Vector2d(across.mean, up.mean).head(dimension), covariance.topLeftCorner(dimension, dimension)};
  return model;
}

DensityModel normalWith(const Vector& mean, const Matrix& covariance, double logEvidence) {
  const auto dimension = static_cast<int>(mean.size());
  const double logConstant =
      (dimension * logOfTwoPi() + symmetricEigenvalues(covariance).array().log().sum()) / 2;
  const Matrix precision = invertSymmetric(covariance);
  Graph graph;
  const auto x = graph.inputs(dimension);
  Expr value = graph.constant(logConstant - logEvidence);
  for (int i = 0; i < dimension; ++i) {
    for (int j = 0; j < dimension; ++j)
      value = value + precision(i, j) / 2 * (x[i] - mean[i]) * (x[j] - mean[j]);
  }
  const Vector reach = 3.75 * covariance.diagonal().cwiseSqrt();
  const int second = std::min(1, dimension - 1);
  return {
      slopeOf(value, x),
      Exact{logEvidence, logConstant + dimension / 2.0, mean, covariance},
      {mean[0] - reach[0], mean[0] + reach[0], mean[second] - reach[second], mean[second] + reach[second]},
      true};
}

}  // namespace

Vector DensityModel::densityAt(const Vector& xs) const {
  const Vector values = valuesAt(slope, xs).unaryExpr([](double v) { return std::isnan(v) ? HUGE_VAL : v; });
  return ((exact ? -exact->logEvidence : values.minCoeff()) - values.array()).exp();
}

/// The joint density is the posterior times the evidence, which is therefore their ratio at any t.
DensityModel normalMeanModel(const Vector& data, double noiseSd, double priorMean, double priorSd) {
  const auto logNormal = [](double x, double mean, double sd) {
    return -std::pow((x - mean) / sd, 2) / 2 - std::log(sd) - logOfTwoPi() / 2;
  };
  const double variance =
      1 / (std::pow(priorSd, -2) + static_cast<double>(data.size()) * std::pow(noiseSd, -2));
  const double mean = variance * (priorMean * std::pow(priorSd, -2) + data.sum() * std::pow(noiseSd, -2));
  double logEvidence = logNormal(mean, priorMean, priorSd) - logNormal(mean, mean, std::sqrt(variance));
  for (const double each : data) logEvidence += logNormal(each, mean, noiseSd);
  return normalWith(Vector::Constant(1, mean), Matrix::Constant(1, 1, variance), logEvidence);
}

/// With s = σ(z) and a uniform prior, the joint density of z and of a − 1 heads and b − 1 tails, in the order
/// that they fell, is sᵃ (1 − s)ᵇ. Its integral is B(a, b).
DensityModel betaLogitModel(double a, double b) {
  const double logBeta = std::lgamma(a) + std::lgamma(b) - std::lgamma(a + b);
  DensityModel model = surveyed(
      [=](Graph&, std::span<const Expr> z) {
        return a * record(Op::LogAddExp, -z[0], 0.0) + b * record(Op::LogAddExp, z[0], 0.0);
      },
      1);
  if (model.exact) model.exact->logEvidence = logBeta;
  return model;
}

DensityModel normalModel(const Vector& mean, const Matrix& covariance) {
  return normalWith(mean, covariance, 0);
}

DensityModel typedModel(const Formula& potential) {
  return surveyed(potential.tracer(), potential.dimension());
}

}  // namespace optlab
