#include "statistics/levenberg_marquardt.hpp"

#include "core/text.hpp"
#include "formula/differentiate.hpp"

namespace optlab {
namespace {

Program slopesOf(const CurveProblem& problem) {
  Graph graph;
  const auto inputs = graph.inputs(problem.formula.dimension());
  const Expr value = problem.formula.trace(graph, inputs);
  auto outputs = gradientOf(value, std::span(inputs).first(problem.parameterCount()));
  outputs.push_back(value);
  return {outputs, problem.formula.dimension()};
}

}  // namespace

LevenbergMarquardt::LevenbergMarquardt(CurveProblem problem, Vector start)
    : problem_(std::move(problem)),
      value_(problem_.formula.valueProgram()),
      slopes_(slopesOf(problem_)),
      b_(std::move(start)),
      lengths_(Vector::Zero(b_.size())) {
  moveTo(b_);
}

bool LevenbergMarquardt::moveTo(const Vector& b) {
  const Matrix outputs = outputsOnRows(slopes_, b, problem_.x);
  if (!(outputs.array().abs() < 1e140).all()) return false;
  const Vector residuals = problem_.y - outputs.rightCols<1>();
  b_ = b;
  sumOfSquares_ = residuals.squaredNorm();
  const SumOfSquares& linear = linear_.emplace(outputs.leftCols(b.size()), residuals);
  lengths_ = lengths_.cwiseMax(linear.r().colwise().norm().transpose());
  const ClosedForm gaussNewton = solveLeastSquares(linear);
  rank_ = gaussNewton.rank;
  // The residuals of an exact fit are rounding errors, which point anywhere.
  const double removable = (linear.r() * gaussNewton.coefficients).norm();
  offset_ = removable <= 1e-14 * problem_.y.norm() ? 0 : removable / residuals.norm();
  return true;
}

/// The δ of least ‖Jδ − residuals‖² + λ‖Dδ‖², which is again a least-squares problem.
Vector LevenbergMarquardt::dampedStep() const {
  const Index count = b_.size();
  Matrix stack = Matrix::Zero(2 * count, count);
  Vector side = Vector::Zero(2 * count);
  if (linear_) {
    stack.topRows(count) = linear_->r();
    side.head(count) = linear_->projected();
  }
  stack.bottomRows(count).diagonal() = std::sqrt(damping_) * (lengths_.array() > 0).select(lengths_, 1.0);
  return solveLeastSquares({stack, side}).coefficients;
}

/// So near a minimum, rounding hides the fall in the sum of squares. Steps go on while they lessen the
/// offset.
bool LevenbergMarquardt::polish() {
  const auto [before, offset] = std::pair(b_, offset_);
  isStuck_ = !moveTo(b_ + dampedStep()) || offset_ >= offset;
  if (isStuck_) moveTo(before);
  return !isStuck_;
}

/// A step that lowers the error is taken, and trusted more if the linear model foretold it. One that does not
/// is tried again with more damping, which makes it shorter and turns it towards the gradient.
bool LevenbergMarquardt::step() {
  if (offset_ < 1e-7) return polish();
  for (double growth = 2; linear_ && damping_ < 1e20; damping_ *= growth, growth *= 2) {
    const Vector move = dampedStep();
    const double foretold = sumOfSquares_ - linear_->valueAt(move);
    const double gained =
        sumOfSquares_ - (problem_.y - outputsOnRows(value_, b_ + move, problem_.x)).squaredNorm();
    if (!(gained > 0 && gained > 1e-4 * foretold) || !moveTo(b_ + move)) continue;
    const double agreement = foretold > 0 ? gained / foretold : 1;
    damping_ = std::max(damping_ * std::max(1.0 / 3, 1 - std::pow(2 * agreement - 1, 3)), 1e-30);
    return true;
  }
  isStuck_ = true;
  return false;
}

Vector LevenbergMarquardt::standardErrors() const {
  const Index freedom = problem_.y.size() - b_.size();
  if (!linear_ || freedom <= 0 || rank_ < b_.size()) return {};
  Vector errors(b_.size());  // JᵀJ = RᵀR, so each is s times the length of a row of R⁻¹
  for (Index j = 0; j < b_.size(); ++j)
    errors[j] =
        linear_->r().transpose().triangularView<Eigen::Lower>().solve(Vector::Unit(b_.size(), j)).norm();
  return errors * std::sqrt(sumOfSquares_ / static_cast<double>(freedom));
}

std::optional<Index> LevenbergMarquardt::idleParameter() const {
  for (Index j = 0; linear_ && j < b_.size(); ++j) {
    if (linear_->r().col(j).norm() * std::max(std::abs(b_[j]), 1.0) <= 1e-9 * std::sqrt(sumOfSquares_))
      return j;
  }
  return {};
}

/// At a minimum the Gauss–Newton step is too short to change the slopes. Where the sum of squares only levels
/// off, as when a sigmoid separates 0s from 1s, it still leads outwards, and the slopes fade along it.
bool LevenbergMarquardt::isRunningOff() const {
  if (!linear_) return false;
  const Vector move = solveLeastSquares(*linear_).coefficients;
  if (!(move.array() * b_.array() > 1e-4 * b_.array().square()).any()) return false;
  const Vector there = outputsOnRows(slopes_, b_ + move, problem_.x).leftCols(b_.size()) * move;
  return there.norm() < 0.8 * (linear_->r() * move).norm();
}

Outcome LevenbergMarquardt::outcome(Progress progress) const {
  if (!linear_)
    return {
        Status::Diverged,
        "Cannot start from " + text(b_) +
            ", where the formula or its gradient is not a finite number on some row. Give another start."};
  const std::string state =
      "after " + counted(progress.steps, "step") + " the sum of squares is " + text(sumOfSquares_, 7) + ".";
  const Evidence evidence{"relative offset", offset_, 1e-5};
  if (!finished())
    return progress.atLimit
               ? Outcome{Status::StepLimit,
                         "Reached the step limit: " + state + " A parameter may be running off to infinity.",
                         evidence}
               : Outcome{Status::Running, "Running: " + state, evidence};
  if (offset_ <= evidence.threshold && isRunningOff())
    return {Status::NoOptimum,
            "There seems to be no best fit: " + state +
                " It goes on falling, ever more slowly, as parameters grow without limit."};
  if (offset_ > evidence.threshold || idleParameter())
    return {Status::Stalled,
            "Stalled: " + state +
                " No step helps, but this is not a proper minimum. Give a start nearer to the answer.",
            evidence};
  return {Status::Converged,
          "Converged: " + state +
              (rank_ < b_.size() ? " The data cannot tell the parameters apart, so others fit as well." : ""),
          evidence};
}

}  // namespace optlab
