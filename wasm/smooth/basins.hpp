#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/window.hpp"
#include "smooth/descent.hpp"

namespace optlab {

/// For each start in a window, where a method ends up. The lattice is filled from coarse to fine, and a run
/// is made only where the surrounding points disagree.
class Basins {
 public:
  static constexpr int side = 513;
  static constexpr int unsettled = -1;  // diverged, or still moving after `patience` steps
  static constexpr int patience = 3000;

  Basins(std::unique_ptr<Problem> problem, DescentSettings settings, Window window);

  /// Makes up to `runs` more runs.
  void advance(int runs);
  bool ended() const { return stride_ == 0; }
  double progress() const;

  /// An index into `attractors`, or `unsettled`. Row 0 is the top of the window.
  int label(int column, int row) const { return labels_[row * side + column]; }
  Matrix attractors() const;

 private:
  static constexpr int coarsest = 8;

  bool needsRun() const;
  int settle(const Vector& start);
  void moveOn();

  std::unique_ptr<Problem> problem_;
  DescentSettings settings_;
  Window window_;
  std::vector<std::int16_t> labels_;
  std::vector<Eigen::Vector2d> attractors_;
  int stride_ = coarsest;
  int column_ = 0;
  int row_ = 0;
};

}  // namespace optlab
