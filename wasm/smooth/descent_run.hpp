#pragma once

#include <memory>
#include <vector>

#include "core/trace.hpp"
#include "smooth/curvature.hpp"
#include "smooth/descent.hpp"

namespace optlab {

/// Row i of `points` is the point after `steps[i]` steps.
struct Path {
  Vector steps;
  Matrix points;
  Vector values;
  Vector evaluations;  // of the gradient, so far
};

/// The latest step, as a teacher would draw it.
struct DescentFrame {
  int step = 0;
  Iterate from;
  Iterate to;
  Curvature curvature;  // at `to`
  Working working;
};

/// A descent that owns its problem and remembers its path. What it reports is about the user's function,
/// also when ascending.
class DescentRun {
 public:
  DescentRun(std::unique_ptr<Problem> problem, const Vector& start, DescentSettings settings, int stepLimit);

  void advance(int count);
  int steps() const { return driver_.steps(); }
  bool ended() const { return driver_.ended(); }
  Outcome outcome() const { return driver_.outcome(); }

  Iterate current() const { return asAsked(driver_.solver().current()); }
  Path path() const;
  DescentFrame frame() const;

  /// For each point of the path, −log₁₀ of its distance from the critical point that the run is heading for.
  /// Empty if none is found.
  Vector correctDigits() const;

 private:
  struct Visit {
    int step = 0;
    Vector x;
    double value = 0;
    double evaluations = 0;
  };

  void remember();
  Iterate asAsked(Iterate point) const;
  Working workingAsAsked() const;

  std::unique_ptr<Problem> problem_;
  Driver<Descent> driver_;
  Trace<Visit> trace_;
};

}  // namespace optlab
