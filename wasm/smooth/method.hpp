#pragma once

#include <memory>
#include <optional>
#include <string>

#include "smooth/constraint.hpp"
#include "smooth/problem.hpp"

namespace optlab {

/// Each method reads the settings that it has a use for.
struct MethodSettings {
  std::string name = "gd";
  double rate = 0;  // with a line search, the first length tried
  double beta = 0.9;
  double decay = 0.9;
  double beta1 = 0.9;
  double beta2 = 0.999;
  double epsilon = 1e-8;
  int memory = 10;
  std::string search = "auto";
  Constraint constraint;
};

/// A method's hidden state after a step. What it does not have is empty.
struct Working {
  Vector velocity;
  Vector lookAhead;    // where the gradient was taken
  Vector rates;        // of each coordinate
  Vector unprojected;  // where the step led before it was projected
  Vector direction;
  Matrix model;   // the Hessian that the direction assumed
  Matrix trials;  // a row for each length tried: the length, the value, and then the point
};

/// A rule for going from one point to the next. It knows no problem.
class Method {
 public:
  virtual ~Method() = default;

  /// Sets `next` to the following point, evaluated. Its vectors come with the right size.
  virtual void step(Problem& problem, const Iterate& current, Iterate& next) = 0;

  virtual Working working() const { return {}; }

  /// The gradients that the last step needed. A Hessian counts as one for each variable.
  virtual int cost() const { return 1; }

  /// The motion that it has built up, as the gradient that would cause it. While there is any, it has not
  /// converged.
  virtual double speed() const { return 0; }
  virtual bool hasMemory() const { return false; }

  /// The rate above which the method diverges on a quadratic whose largest curvature is `curvature`.
  virtual std::optional<double> stabilityLimit(double /*curvature*/) const { return {}; }
};

std::unique_ptr<Method> makeMethod(const MethodSettings& settings);

}  // namespace optlab
