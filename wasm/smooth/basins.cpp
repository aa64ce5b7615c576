#include "smooth/basins.hpp"

#include <algorithm>
#include <utility>

namespace optlab {

Basins::Basins(std::unique_ptr<Problem> problem, DescentSettings settings, Window window)
    : problem_(std::move(problem)),
      settings_(std::move(settings)),
      window_(window),
      labels_(std::size_t{side} * side, unsettled) {
  settings_.tolerance = 1e-4;  // enough to tell one limit from another
}

void Basins::advance(int runs) {
  for (; runs > 0 && !ended(); moveOn()) {
    if (!needsRun()) continue;
    --runs;
    // A little off the lattice, which would otherwise lie exactly on the ridges of a symmetric function.
    const Eigen::Vector2d start(window_.left + window_.width() * (column_ + 0.4) / side,
                                window_.top - window_.height() * (row_ + 0.4) / side);
    const int found = settle(start);
    for (int row = row_; row < std::min(row_ + stride_, side); ++row) {
      std::fill_n(&labels_[row * side + column_], std::min(stride_, side - column_), found);
    }
  }
}

bool Basins::needsRun() const {
  if (stride_ == coarsest) return true;
  const int coarse = 2 * stride_;
  if (column_ % coarse == 0 && row_ % coarse == 0) return false;
  const int left = column_ - column_ % coarse;
  const int top = row_ - row_ % coarse;
  const int right = std::min(left + coarse, side - 1);
  const int bottom = std::min(top + coarse, side - 1);
  const int corner = label(left, top);
  return label(right, top) != corner || label(left, bottom) != corner || label(right, bottom) != corner;
}

int Basins::settle(const Vector& start) {
  Driver driver(Descent(*problem_, start, settings_), patience);
  driver.advance(patience);
  if (driver.solver().stop() != Descent::Stop::Converged) return unsettled;

  const Eigen::Vector2d end = driver.solver().current().x;
  const double near = std::max(0.01 * std::max(window_.width(), window_.height()), 1e-3);
  const auto known =
      std::ranges::find_if(attractors_, [&](const auto& point) { return (point - end).norm() < near; });
  const auto index = static_cast<int>(known - attractors_.begin());
  if (known != attractors_.end()) return index;
  if (attractors_.size() == 1000) return unsettled;
  attractors_.push_back(end);
  return index;
}

void Basins::moveOn() {
  column_ += stride_;
  if (column_ < side) return;
  column_ = 0;
  row_ += stride_;
  if (row_ < side) return;
  row_ = 0;
  stride_ /= 2;
}

double Basins::progress() const {
  if (ended()) return 1;
  return (std::log2(coarsest / stride_) + row_ / double{side}) / (std::log2(coarsest) + 1);
}

Matrix Basins::attractors() const {
  Matrix points(attractors_.size(), 2);
  for (Index i = 0; i < points.rows(); ++i) points.row(i) = attractors_[i];
  return points;
}

}  // namespace optlab
