#include "inference/elbo.hpp"

#include <numbers>

#include "formula/grid.hpp"

namespace optlab {
namespace {

double logNormalConstant(const Normal& q) {
  return q.logDeterminant() + static_cast<double>(q.mean.size()) * std::log(2 * std::numbers::pi) / 2;
}

}  // namespace

Normal::Normal(const Vector& parameters, Index dimension)
    : mean(parameters.head(dimension)),
      root(parameters.segment(dimension, dimension).array().exp().matrix().asDiagonal()),
      parameterCount(parameters.size()) {
  for (Index i = 1, k = 2 * dimension; k < parameterCount; ++i) {
    for (Index j = 0; j < i; ++j) root(i, j) = parameters[k++];
  }
}

Vector Normal::inParameters(const Vector& inMean, const Matrix& inRoot, double entropyWeight) const {
  const Index dimension = mean.size();
  Vector gradient(parameterCount);
  gradient.head(2 * dimension) << inMean,
      inRoot.diagonal().cwiseProduct(root.diagonal()).array() + entropyWeight;
  for (Index i = 1, k = 2 * dimension; k < parameterCount; ++i) {
    for (Index j = 0; j < i; ++j) gradient[k++] = inRoot(i, j);
  }
  return gradient;
}

Nodes quadratureNodes(int dimension) {
  const auto [spacing, reach] = dimension == 1   ? std::pair(0.05, 160)
                                : dimension == 2 ? std::pair(0.55, 12)
                                                 : std::pair(0.85, 8);
  std::vector<Vector> points;
  for (int cell = 0; cell < std::pow(2 * reach + 1, dimension); ++cell) {
    Vector z(dimension);
    for (int k = 0, rest = cell; k < dimension; ++k, rest /= 2 * reach + 1)
      z[k] = rest % (2 * reach + 1) - reach;
    if (z.norm() <= reach) points.emplace_back(spacing * z);
  }
  const Matrix z = stacked(points);
  const Vector weights = (z.rowwise().squaredNorm() / -2).array().exp();
  return {z, weights / weights.sum()};
}

/// Here log p(x) = −V(x) and −log q(x) = ‖z‖²/2 + log det L + a constant. The z do not depend on q, so the
/// gradient passes through x: it is −∇V(x) in the mean, and −∇V(x) zᵀ in L, with 1 from each log Lᵢᵢ.
Iterate Elbo::estimate(const Vector& parameters, const Nodes& nodes) {
  const auto& [z, weights] = nodes;
  const Normal q(parameters, z.cols());
  Matrix points = q.mean.transpose().replicate(z.rows(), 1);
  for (Index i = 0; i < z.cols(); ++i) {
    for (Index j = 0; j <= i; ++j) points.col(i) += q.root(i, j) * z.col(j);
  }
  Matrix terms = outputsOnRows(slope_, {}, points);  // V, and then ∇V
  for (const auto& entries : z.colwise()) terms.col(0) -= entries.cwiseAbs2() / 2;
  terms.array().colwise() *= -weights.array();
  const auto scores = terms.rightCols(z.cols());
  return {parameters, logNormalConstant(q) + terms.col(0).sum(),
          q.inParameters(scores.colwise().sum(), scores.transpose().lazyProduct(z), 1)};
}

/// E_p log q = −tr(Σ⁻¹M)/2 − log det L − a constant, where M is p's second moment about q's mean.
Iterate minusForwardKl(const Exact& p, const Vector& parameters) {
  const Normal q(parameters, p.mean.size());
  const Vector gap = p.mean - q.mean;
  const Matrix precision = invertSymmetric(q.root.lazyProduct(q.root.transpose()));
  const Matrix ratio = precision.lazyProduct(p.covariance + gap * gap.transpose());
  return {parameters, p.entropy - ratio.trace() / 2 - logNormalConstant(q),
          q.inParameters(precision * gap, ratio.lazyProduct(precision).eval().lazyProduct(q.root), -1)};
}

}  // namespace optlab
