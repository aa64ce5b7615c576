#include "statistics/best_subset.hpp"

#include <algorithm>
#include <ranges>

#include "core/stopwatch.hpp"
#include "core/text.hpp"

namespace optlab {
namespace {

/// What is left of a unit column that others explain is rounding error below this.
constexpr double dependent = 1e-20;

/// Takes what column `pivot` explains out of the columns `others`, and out of the response, which is the
/// last.
void projectOut(Matrix& columns, int pivot, std::span<const int> others) {
  const double length = columns.col(pivot).squaredNorm();
  if (length < dependent) return;
  const auto project = [&](Index j) {
    columns.col(j) -= columns.col(pivot) * (columns.col(pivot).dot(columns.col(j)) / length);
  };
  std::ranges::for_each(others, project);
  project(columns.cols() - 1);
}

}  // namespace

SubsetSearch::SubsetSearch(const Matrix& x, const Vector& y, int k, double seconds)
    : problem_(x, y),
      columns_(x.cols(), x.cols() + 1),
      unreachable_(std::max(y.squaredNorm() - problem_.projected().squaredNorm(), 0.0)),
      k_(static_cast<int>(std::min<Index>(k, x.cols()))),
      secondsLeft_(seconds),
      bestLoss_(problem_.projected().squaredNorm()) {
  columns_ << problem_.r(), problem_.projected();
  for (Index j = 0; j < x.cols(); ++j) columns_.col(j).normalize();
  auto all = std::views::iota(0, x.cols()) | std::ranges::to<std::vector>();
  if (k_ > 0) open_.push_back({.undecided = all});
}

/// Sort the undecided features by what each would gain. Child i takes the i-th and gives up those before it.
/// No subset under that child can beat the fit on all the features that it has not given up.
bool SubsetSearch::step() {
  const Stopwatch watch;
  auto [chosen, undecided, bound] = std::move(open_.back());
  open_.pop_back();
  Matrix columns = columns_;
  std::vector<int> rest = chosen;
  rest.append_range(undecided);
  for (std::size_t i = 0; i < chosen.size(); ++i)
    projectOut(columns, chosen[i], std::span(rest).subspan(i + 1));

  const auto residual = columns.rightCols<1>();
  Vector gains(columns.cols());
  for (const int j : undecided) {
    const double length = columns.col(j).squaredNorm();
    gains[j] = length < dependent ? 0 : std::pow(columns.col(j).dot(residual), 2) / length;
  }
  std::ranges::sort(undecided, {}, [&](int j) { return std::pair(-gains[j], j); });
  const double tie = 1e-13 * problem_.projected().squaredNorm();
  if (const double loss = residual.squaredNorm() - gains[undecided[0]]; loss < bestLoss_ - tie) {
    bestLoss_ = loss;
    best_ = chosen;
    best_.push_back(undecided[0]);
  }

  for (auto i = std::ssize(undecided) - 1; i >= 0 && std::ssize(chosen) + 1 < k_; --i) {
    projectOut(columns, undecided[i], std::span(undecided).first(i));
    if (i + 1 == std::ssize(undecided) || residual.squaredNorm() >= bestLoss_ - tie) continue;
    open_.push_back({chosen, {undecided.begin() + i + 1, undecided.end()}, residual.squaredNorm()});
    open_.back().chosen.push_back(undecided[i]);
  }
  while (!open_.empty() && open_.back().bound >= bestLoss_ - tie) open_.pop_back();
  secondsLeft_ -= watch.seconds();
  return true;
}

Vector SubsetSearch::coefficients() const {
  Vector b = Vector::Zero(columns_.rows());
  if (!best_.empty())
    b(best_) =
        solveLeastSquares({problem_.r()(Eigen::placeholders::all, best_), problem_.projected()}).coefficients;
  return b;
}

double SubsetSearch::bound() const {
  double least = bestLoss_;
  for (const Node& node : open_) least = std::min(least, node.bound);
  return unreachable_ + std::max(least, 0.0);
}

Outcome SubsetSearch::outcome(Progress progress) const {
  const std::string loss = text(problem_.valueAt(coefficients()), 6);
  const std::string nodes = counted(progress.steps, "node");
  if (open_.empty())
    return {Status::Optimal, "Optimal: the objective is " + loss + ", proved with " + nodes + "."};
  return {finished()         ? Status::TimeLimit
          : progress.atLimit ? Status::NodeLimit
                             : Status::Running,
          (finished()         ? "Reached the time limit: after "
           : progress.atLimit ? "Reached the node limit: after "
                              : "Running: after ") +
              nodes + " the best subset has " + loss + ", and none can be below " + text(bound(), 6) + "."};
}

}  // namespace optlab
