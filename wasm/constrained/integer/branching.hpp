#pragma once

#include <array>

#include "constrained/simplex/simplex.hpp"

namespace optlab {

/// An integer variable with a fractional value.
struct Candidate {
  int variable = -1;
  double value = 0;

  double distanceTo(bool isUp) const { return isUp ? std::ceil(value) - value : value - std::floor(value); }
  double fractionality() const { return std::min(distanceTo(false), distanceTo(true)); }
};

/// Reliability branching (Achterberg, Koch and Martin). It learns how much moving each variable by a unit
/// worsens the bound, and until it has seen that a few times it tries both branches for some pivots.
class Pseudocosts {
 public:
  explicit Pseudocosts(int variableCount) : records_(variableCount) {}

  void learn(Candidate candidate, bool isUp, double worsening);
  double expectedWorsening(Candidate candidate, bool isUp) const;

  /// The candidate whose two branches promise the most. `probe` is scratch space.
  Candidate choose(std::vector<Candidate> candidates, const Simplex& simplex, Simplex& probe, double cutoff);

 private:
  struct Record {
    double sum = 0;
    int count = 0;
  };

  std::vector<std::array<Record, 2>> records_;
  std::array<Record, 2> overall_;
};

}  // namespace optlab
