#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "core/draws.hpp"
#include "core/driver.hpp"
#include "core/trace.hpp"
#include "smooth/method.hpp"
#include "statistics/least_squares.hpp"
#include "statistics/simulate.hpp"

namespace optlab {

/// The mean squared error over some of the rows.
class MiniBatch final : public Problem {
 public:
  explicit MiniBatch(const Dataset& data) : rowsAsColumns_(data.x.transpose()), y_(data.y) {}

  void choose(std::span<const int> rows) { rows_.assign(rows.begin(), rows.end()); }
  void evaluate(Iterate& point) override;
  Matrix hessian(const Vector& b) override;

 private:
  Matrix rowsAsColumns_;
  Vector y_;
  std::vector<int> rows_;
};

/// A regression prepared for many runs of SGD.
struct SgdProblem {
  explicit SgdProblem(const Dataset& data)
      : batch(data), whole(data.x, data.y), best(solveLeastSquares(whole)) {}

  int rows() const { return static_cast<int>(whole.rows()); }
  /// How far the mean squared error over all rows is above its least.
  double excess(const Vector& b) const {
    return (whole.r() * (b - best.coefficients)).squaredNorm() / rows();
  }

  /// b − rate · (the gradient over these rows).
  Vector stepOn(std::span<const int> rows, const Vector& b, double rate);

  /// The excess at the start and after each step of descent on all the rows, until it runs away.
  std::vector<double> fullDescent(double rate, int steps);

  MiniBatch batch;
  SumOfSquares whole;
  ClosedForm best;
};

enum class Schedule : std::uint8_t { Constant, Inverse, Root, Cosine };

constexpr auto namesOf(Schedule /*tag*/) {
  return std::to_array<std::string_view>({"constant", "inverse", "root", "cosine"});
}

struct SgdSettings {
  int batch = 1;
  int epochs = 1;
  double rate = 0;
  Schedule schedule = Schedule::Constant;
  std::uint32_t seed = 0;
};

/// Mini-batch descent from zero. Each epoch shuffles the rows, and leaves out the few that fill no batch.
class Sgd {
 public:
  Sgd(SgdProblem& problem, SgdSettings settings);

  bool step();
  bool finished() const { return hasRunAway_; }
  Outcome outcome(Progress progress) const;

  int totalSteps() const { return settings_.epochs * stepsPerEpoch_; }
  double rateAt(int step) const;
  const Vector& coefficients() const { return b_; }
  double excess() const { return problem_->excess(b_); }

  /// A row for the full gradient at the current point, and then one for each of `count` random batches.
  Matrix gradients(int count) const;

 private:
  SgdProblem* problem_;
  SgdSettings settings_;
  int stepsPerEpoch_;
  Draws draws_;
  std::vector<int> order_;
  Vector b_;
  int taken_ = 0;
  bool hasRunAway_ = false;
};

/// SGD with the history of its error.
class SgdRun {
 public:
  SgdRun(SgdProblem& problem, SgdSettings settings);

  void advance(int count);
  int steps() const { return driver_.steps(); }
  bool ended() const { return driver_.ended(); }
  Outcome outcome() const { return driver_.outcome(); }
  const Sgd& sgd() const { return driver_.solver(); }

  /// Rows: the step, and the excess error after it.
  Matrix history() const;

 private:
  struct Visit {
    int step = 0;
    double excess = 0;
  };

  Driver<Sgd> driver_;
  Trace<Visit> trace_;
};

}  // namespace optlab
