#include "inference/posterior.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <set>

#include "core/draws.hpp"
#include "statistics/logistic.hpp"

namespace optlab {
namespace {

/// Σ log(1 + e⁻ᵐ). One logarithm serves hundreds of terms, whose product cannot overflow.
double lossOf(const Vector& margins) {
  double loss = 0;
  double product = 1;
  for (const double margin : margins) {
    loss += std::max(-margin, 0.0);
    product *= 1 + std::exp(-std::abs(margin));
    if (product > 1e300) loss += std::log(std::exchange(product, 1));
  }
  return loss + std::log(product);
}

}  // namespace

/// The trapezoid rule, on a grid that the Hessian at the mode makes round. It grows outwards for as long as
/// there is any density.
PosteriorMoments posteriorMoments(const Matrix& x, const Vector& y, double priorSd) {
  const Index dimension = x.cols();
  const double precision = 1 / (priorSd * priorSd);
  LogisticLoss loss(x, y);
  const auto potentialAt = [&](const Vector& b) {
    return lossOf(loss.margins(b)) + precision * b.squaredNorm() / 2;
  };
  Vector mode = Vector::Zero(dimension);
  Eigen::LLT<Matrix> hessian;
  for (int iteration = 0; iteration < 200; ++iteration) {
    hessian.compute(loss.hessian(mode) + precision * Matrix::Identity(dimension, dimension));
    Vector step = hessian.solve(loss.at(mode).gradient + precision * mode);
    while (potentialAt(mode - step) > potentialAt(mode) + 1e-9) step /= 2;
    mode -= step;
    if (step.norm() < 1e-10 * (1 + mode.norm())) break;
  }

  // Finer where there are few rows: the shape is then far from normal, and a point is cheap.
  const double spacing = std::clamp(std::cbrt(static_cast<double>(x.rows()) / 1400), 0.25, 0.9);
  const Matrix axes = hessian.matrixU().solve(spacing * Matrix::Identity(dimension, dimension));
  const double lowest = potentialAt(mode);
  using Cell = std::array<int, Potential::mostDimensions>;
  std::vector<Cell> queue{Cell{}};
  std::set<Cell> seen{Cell{}};
  double mass = 0;
  Vector sum = Vector::Zero(dimension);
  Matrix squares = Matrix::Zero(dimension, dimension);
  for (std::size_t next = 0; next < queue.size(); ++next) {
    if (next > 600'000 || static_cast<double>(next * x.rows()) > 1e8) return {mode};
    const Cell cell = queue[next];
    const Vector offset = axes * Eigen::Map<const Eigen::VectorXi>(cell.data(), dimension).cast<double>();
    const double density = std::exp(lowest - potentialAt(mode + offset));
    mass += density;
    sum += density * offset;
    squares += density * offset * offset.transpose();
    for (Index k = 0; k < 2 * dimension && density > 1e-9; ++k) {
      Cell neighbour = cell;
      neighbour[k / 2] += k % 2 == 0 ? 1 : -1;
      if (seen.insert(neighbour).second) queue.push_back(neighbour);
    }
  }
  sum /= mass;
  const Matrix covariance = squares / mass - sum * sum.transpose();
  return {mode, mode + sum, covariance, covariance.diagonal().cwiseSqrt()};
}

PosteriorSampler::PosteriorSampler(Device& device, const Potential& potential, PosteriorMoments exact,
                                   const SwarmSettings& settings, int particles, std::uint32_t seed)
    : device_(&device),
      exact_(std::move(exact)),
      swarm_(device, potential, settings, particles, seed, [=](std::span<float> columns) {
        Eigen::Map<Eigen::VectorXf>(columns.data(), std::ssize(columns)) =
            Draws(seed, 100).normal(std::ssize(columns)).cast<float>();
      }) {}

void PosteriorSampler::requestCensus() {
  const auto [buffer, rows, columns] = swarm_.positions();
  device_->download(buffer, 0, rows * columns);
  swarm_.requestTallies();
}

std::vector<Spread> PosteriorSampler::review(int steps) {
  const auto [buffer, rows, columns] = swarm_.positions();
  const Matrix all = Eigen::Map<Eigen::MatrixXf>(device_->host(buffer).data(), rows, columns).cast<double>();
  std::vector<Vector> kept;
  for (const auto& row : all.rowwise()) {
    if (row.norm() < bound) kept.emplace_back(row);
  }
  lost_ = rows - static_cast<int>(kept.size());
  particles_ = stacked(kept);
  std::vector<Spread> spreads;
  std::vector<Compared> compared;
  for (int k = 0; k < columns && !kept.empty(); ++k) {
    const double mean = particles_.col(k).mean();
    spreads.push_back({mean, std::sqrt((particles_.col(k).array() - mean).square().mean())});
    if (exact_.mean.size() > 0)
      compared.push_back(
          {std::string("β") + std::array{"₀", "₁", "₂"}[k], spreads.back(), {exact_.mean[k], exact_.sds[k]}});
  }
  swarm_.review(steps, compared);
  return spreads;
}

}  // namespace optlab
