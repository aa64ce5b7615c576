#pragma once

#include <functional>
#include <optional>

#include "workbench/job.hpp"

namespace optlab {

/// Empty for "auto". A variable that is not named starts at 1.
Vector readStart(const std::string& text, const std::vector<std::string>& names);

/// A local method's run from one start.
struct Trial {
  std::function<bool()> step;  // false once it has ended
  std::function<Finding()> finding;
};

template <class Run>
std::function<bool()> stepperOf(const std::shared_ptr<Run>& run) {
  return [run] {
    if (run->ended()) return false;
    run->advance(1);
    return true;
  };
}

/// A local method from several starts in turn. It keeps the best, and counts how many agree with it.
class Multistart {
 public:
  /// `open` may throw an InputError for a start that is no good. `sign` is −1 when maximising.
  Multistart(std::vector<Vector> starts, std::function<Trial(const Vector&)> open, double sign,
             bool isConvex);

  void advance(int count);
  int steps() const { return steps_; }
  bool ended() const { return !trial_; }

  Finding finding() const;
  /// A start from which another solver should find the same optimum: ours to three digits, if there is one.
  Vector startToPassOn() const;

 private:
  void openNext();
  bool isBetter(const Finding& a, const Finding& b) const;

  std::vector<Vector> starts_;
  std::function<Trial(const Vector&)> open_;
  double sign_;
  bool isConvex_;
  std::optional<Trial> trial_;
  std::vector<Finding> findings_;
  std::size_t best_ = 0;
  int steps_ = 0;
};

}  // namespace optlab
