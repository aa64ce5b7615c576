#pragma once

#include <vector>

#include "smooth/problem.hpp"

namespace optlab {

/// The problem along one direction: φ(t) = f(x + t d).
class Line {
 public:
  struct Trial {
    double t = 0;
    double value = 0;
    double slope = 0;
  };

  /// Each trial is evaluated into `point`, which so ends up as the last one.
  Line(Problem& problem, const Iterate& from, const Vector& direction, Iterate& point);

  Trial origin() const { return origin_; }
  Trial at(double t);

  /// Armijo's condition: f has fallen by at least a small share of what the slope promised.
  bool fallsEnough(const Trial& trial) const;

  const std::vector<Trial>& trials() const { return trials_; }

 private:
  Problem* problem_;
  const Iterate* from_;
  const Vector* direction_;
  Iterate* point_;
  Trial origin_;
  std::vector<Trial> trials_;
};

/// Tries lengths, starting from `t`. Returns whether the last one tried is acceptable.
using LineSearch = bool (*)(Line& line, double t);

bool fullStep(Line& line, double t);
bool backtrack(Line& line, double t);
bool wolfeSearch(Line& line, double t);

}  // namespace optlab
