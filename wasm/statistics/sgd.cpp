#include "statistics/sgd.hpp"

#include <numbers>

#include "core/input_error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "smooth/methods/gradient_descent.hpp"

namespace optlab {
namespace {

constexpr std::uint32_t shuffleStreams = 16;  // those below are the data's

Driver<Sgd> driven(Sgd sgd) {
  const int steps = sgd.totalSteps();
  return {std::move(sgd), steps};
}

}  // namespace

void MiniBatch::evaluate(Iterate& point) {
  double squares = 0;
  point.gradient.setZero();
  for (const int row : rows_) {
    const double residual = rowsAsColumns_.col(row).dot(point.x) - y_[row];
    squares += residual * residual;
    point.gradient += residual * rowsAsColumns_.col(row);
  }
  const auto count = static_cast<double>(rows_.size());
  point.value = squares / count;
  point.gradient *= 2 / count;
}

Matrix MiniBatch::hessian(const Vector& b) {
  Matrix sum = Matrix::Zero(b.size(), b.size());
  for (const int row : rows_) sum += rowsAsColumns_.col(row) * rowsAsColumns_.col(row).transpose();
  return 2 * sum / rows_.size();
}

Vector SgdProblem::stepOn(std::span<const int> rows, const Vector& b, double rate) {
  batch.choose(rows);
  Iterate point = batch.at(b);
  Memory<double> none{};
  for (Index i = 0; i < b.size(); ++i) point.x[i] = GradientDescent{rate}.step(b[i], point.gradient[i], none);
  return std::move(point.x);
}

std::vector<double> SgdProblem::fullDescent(double rate, int steps) {
  Vector b = Vector::Zero(best.coefficients.size());
  std::vector<double> excesses{excess(b)};
  for (int step = 0; step < steps && excesses.back() <= 1e12 * excesses[0]; ++step) {
    b -= rate / rows() * whole.at(b).gradient;
    excesses.push_back(excess(b));
  }
  return excesses;
}

Sgd::Sgd(SgdProblem& problem, SgdSettings settings)
    : problem_(&problem),
      settings_(settings),
      stepsPerEpoch_(problem.rows() / settings.batch),
      draws_(settings.seed, shuffleStreams),
      b_(Vector::Zero(problem.best.coefficients.size())) {
  if (stepsPerEpoch_ == 0)
    throw InputError("batch",
                     "A batch can have at most the " + counted(problem.rows(), "row") + " that there are.");
}

/// Shuffle at the start of each epoch, and step on the gradient of the next batch alone.
bool Sgd::step() {
  const std::size_t place = taken_ % stepsPerEpoch_;
  if (place == 0) order_ = draws_.permutation(problem_->rows());
  const auto rows = std::span(order_).subspan(place * settings_.batch, settings_.batch);
  Vector next = problem_->stepOn(rows, b_, rateAt(taken_));
  hasRunAway_ = !(next.norm() < 1e30);
  if (hasRunAway_) return false;
  b_ = std::move(next);
  ++taken_;
  return true;
}

double Sgd::rateAt(int step) const {
  const double epochs = static_cast<double>(step) / stepsPerEpoch_;
  switch (settings_.schedule) {
    case Schedule::Inverse: return settings_.rate / (1 + 10 * epochs);
    case Schedule::Root: return settings_.rate / std::sqrt(1 + 10 * epochs);
    case Schedule::Cosine:
      return settings_.rate * (1 + std::cos(std::numbers::pi * epochs / settings_.epochs)) / 2;
    case Schedule::Constant: break;
  }
  return settings_.rate;
}

Outcome Sgd::outcome(Progress progress) const {
  const double atStart = problem_->excess(Vector::Zero(b_.size()));
  const double least = problem_->best.sumOfSquares / problem_->rows();
  const std::string after = "after " + counted(progress.steps, "step");
  if (const double limit = 100 * (atStart + least); hasRunAway_ || (progress.atLimit && excess() > limit)) {
    return {.status = Status::Diverged,
            .message = "Diverged: " + after + " the error has grown to " + text(excess()) +
                       ". The rate is too large for the curvature, which for a small batch can be far above "
                       "the average.",
            .evidence = Evidence{.quantity = "excess error", .value = excess(), .threshold = limit}};
  }
  return {.status = progress.atLimit ? Status::StepLimit : Status::Running,
          .message =
              (progress.atLimit ? "Finished " + counted(settings_.epochs, "epoch") : std::string("Running")) +
              ": " + after + " the mean squared error is " + text(excess(), 3) + " above its least value, " +
              text(least) + "."};
}

Matrix Sgd::gradients(int count) const {
  Matrix rows(1 + count, b_.size());
  rows.row(0) = problem_->whole.at(b_).gradient / problem_->rows();
  const std::vector<int> order = Draws(settings_.seed, shuffleStreams - 1).permutation(problem_->rows());
  Draws starts(settings_.seed, shuffleStreams - 2);
  Index row = 1;
  // Any run of a shuffled list is a fair batch.
  for (const int first : starts.indices(count, problem_->rows() - settings_.batch + 1)) {
    problem_->batch.choose(std::span(order).subspan(first, settings_.batch));
    rows.row(row++) = problem_->batch.at(b_).gradient;
  }
  return rows;
}

SgdRun::SgdRun(SgdProblem& problem, SgdSettings settings)
    : driver_(driven({problem, settings})), trace_(limits::pathPoints) {
  trace_.at(0).excess = sgd().excess();
}

void SgdRun::advance(int count) {
  driver_.advance(count, [this] { trace_.at(steps()).excess = sgd().excess(); });
}

Matrix SgdRun::history() const {
  const auto& visits = trace_.records();
  Matrix rows(2, visits.size());
  for (Index i = 0; i < rows.cols(); ++i) rows.col(i) = Eigen::Vector2d(visits[i].step, visits[i].excess);
  return rows;
}

}  // namespace optlab
