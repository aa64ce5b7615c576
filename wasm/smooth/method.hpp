#pragma once

#include <memory>
#include <optional>
#include <string>

#include "smooth/problem.hpp"

namespace optlab {

struct MethodSettings {
  std::string name = "gd";
  double rate = 0;
};

/// A rule for going from one point to the next. It knows no problem.
class Method {
 public:
  virtual ~Method() = default;

  /// Sets `next` to the following point, evaluated. Its vectors come with the right size.
  virtual void step(Problem& problem, const Iterate& current, Iterate& next) = 0;

  /// The rate above which the method diverges on a quadratic whose largest curvature is `curvature`.
  virtual std::optional<double> stabilityLimit(double /*curvature*/) const { return {}; }
};

std::unique_ptr<Method> makeMethod(const MethodSettings& settings);

}  // namespace optlab
