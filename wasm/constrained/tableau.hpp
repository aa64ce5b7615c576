#pragma once

#include "constrained/simplex/simplex.hpp"

namespace optlab {

/// A basis as a textbook shows it. Column n + i is row i's slack: the room left under its upper bound or, if
/// it has only a lower one, its surplus over that. Each row reads entries · (x, slacks) = constant.
struct Tableau {
  std::vector<int> basic;
  Matrix entries;
  Vector values;  // of every column
  /// The change for a unit more of each column: in the objective, or in phase 1 in the infeasibility.
  Vector slopes;
  std::vector<int> improving;
  bool isInPhaseOne = false;
  double objective = 0;
  double infeasibility = 0;

  // The next pivot, if there is one.
  int entering = -1;
  int leaving = -1;
  double change = 0;  // of the entering column
  Vector ratios;      // how far it can go before each row's variable meets a bound
};

/// `basic` is the basis in the order of the rows on show.
Tableau tableauOf(const LinearModel& model, const Simplex& simplex, const std::vector<int>& basic,
                  const Pivot& next);

/// The slack of a row as the tableau has it.
double slackOf(const Row& row, double activity);

}  // namespace optlab
