#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/linear_algebra.hpp"

namespace optlab {

/// A Markov decision process. A state's reward is paid on arriving there.
struct Mdp {
  std::vector<std::string> states;
  std::vector<std::string> actions;
  /// Row a · (the number of states) + s has the chance of each next state, after action a in state s.
  Matrix transitions;
  Vector rewards;
  /// Nothing more is paid after reaching one of these.
  std::vector<int> terminal;
  double discount = 0;

  Index stateCount() const { return rewards.size(); }
  Index rowOf(int action, Index state) const { return action * stateCount() + state; }

  /// Throws an InputError that names each row that is not a distribution.
  void check() const;
  /// The states that no action leaves.
  std::vector<int> absorbingStates() const;

  /// A row for each action.
  Matrix qValues(const Vector& values) const;
  /// The exact values of following a policy for ever.
  Vector valuesOf(const std::vector<int>& policy) const;
};

/// In each state, the first of the best actions. Those within rounding of one another tie.
std::vector<int> greedyPolicy(const Matrix& qValues);
/// 1 for each action, by row, that is best in each state.
Matrix bestActions(const Matrix& qValues);

struct Episodes {
  /// The first episode's states, as far as they fit a screen.
  std::vector<int> sample;
  Vector returns;  // discounted
  double mean = 0;
  double standardError = 0;
};

Episodes simulate(const Mdp& mdp, const std::vector<int>& policy, int start, int count, std::uint32_t seed);

}  // namespace optlab
