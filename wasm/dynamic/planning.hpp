#pragma once

#include <array>
#include <string_view>

#include "core/driver.hpp"
#include "core/trace.hpp"
#include "dynamic/mdp.hpp"

namespace optlab {

enum class Planning : std::uint8_t { Value, Policy };

constexpr auto namesOf(Planning /*tag*/) { return std::to_array<std::string_view>({"value", "policy"}); }

/// Value iteration from values of zero, or policy iteration from the first action everywhere.
class Planner {
 public:
  /// Value iteration stops after the first sweep whose largest change is below `threshold`.
  Planner(Mdp mdp, Planning method, double threshold);

  bool step();
  bool finished() const { return isFinished_; }
  Outcome outcome(Progress progress) const;

  const Mdp& mdp() const { return mdp_; }
  const Vector& values() const { return values_; }
  /// Greedy for the values.
  std::vector<int> policy() const { return greedyPolicy(mdp_.qValues(values_)); }
  /// Rows of a step, its largest change, and the largest distance from `exact` after it.
  Matrix history(const Vector& exact) const;

 private:
  struct Visit {
    int step = 0;
    double change = 0;
    Vector values;
  };

  void sweep();
  void improvePolicy();

  Mdp mdp_;
  Planning method_;
  double threshold_;
  Vector values_;
  std::vector<int> policy_;
  double change_ = 0;
  bool isFinished_ = false;
  int steps_ = 0;
  Trace<Visit> trace_;
};

/// By policy iteration.
Vector optimalValues(const Mdp& mdp);

}  // namespace optlab
