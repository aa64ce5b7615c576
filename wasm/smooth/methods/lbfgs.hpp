#pragma once

#include <ranges>
#include <vector>

#include "smooth/search_method.hpp"

namespace optlab {

/// BFGS from only the last few moves, with no matrix.
class Lbfgs final : public Direction {
 public:
  explicit Lbfgs(int memory) : memory_(memory) {}

  /// With nothing learnt yet, the first step has length 1.
  Vector from(Problem& /*problem*/, const Iterate& current) override {
    return -(moves_.empty() ? current.gradient.normalized() : timesInverse(current.gradient));
  }

  void learn(const Vector& s, const Vector& y) override {
    if (std::ssize(moves_) == memory_) moves_.erase(moves_.begin());
    moves_.push_back({.s = s, .y = y, .rho = 1 / s.dot(y)});
  }

  bool forget() override {
    const bool knew = !moves_.empty();
    moves_.clear();
    return knew;
  }

 private:
  struct Move {
    Vector s;
    Vector y;
    double rho;
    double alpha = 0;
  };

  /// M q, by unwinding the BFGS updates from the newest, scaling, and applying them again from the oldest.
  Vector timesInverse(Vector q) {
    for (Move& move : std::views::reverse(moves_)) {
      move.alpha = move.rho * move.s.dot(q);
      q -= move.alpha * move.y;
    }
    q /= moves_.back().rho * moves_.back().y.squaredNorm();
    for (const Move& move : moves_) q += (move.alpha - move.rho * move.y.dot(q)) * move.s;
    return q;
  }

  int memory_;
  std::vector<Move> moves_;
};

}  // namespace optlab
