#pragma once

#include <memory>

#include "compute/device.hpp"
#include "inference/transport/problem.hpp"

namespace optlab {

/// The plan exp(fᵢ + gⱼ − Cᵢⱼ/ε), and a way to find its row and column sums. Both f and g start at 0.
class Scaling {
 public:
  virtual ~Scaling() = default;

  /// Half-steps `first`, `first + 1`, …: an even one makes the rows sum to their masses, and an odd one the
  /// columns.
  virtual void fit(int first, int count) = 0;
  /// The total error in the columns after the last fit of the rows.
  virtual double error() const = 0;
  virtual std::pair<Vector, Vector> potentials() const = 0;
  /// Whether `error` is known as soon as the rows are fitted. If not, the device must first catch up with a
  /// later step.
  virtual bool isImmediate() const = 0;
  /// How many of these half-steps were in the log domain.
  virtual int logSteps(int taken) const { return taken; }
};

/// On the CPU, with the plan stored: in doubles for a small problem, and in floats for a large one. Between
/// those, in floats if they can meet the tolerance.
std::unique_ptr<Scaling> storedScaling(const TransportProblem& problem, double epsilon, double tolerance,
                                       bool isAlwaysLog);

/// On any device, in the log domain, with the costs worked out as they are needed. The places are in the
/// plane.
std::unique_ptr<Scaling> streamedScaling(Device& device, const TransportProblem& problem, double epsilon);

/// That one rounds Cᵢⱼ/ε to float32, so it is only for ε above this.
inline double leastStreamedEpsilon(const TransportProblem& problem) { return problem.costBound() / 5000; }

}  // namespace optlab
