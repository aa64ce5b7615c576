#pragma once

#include "constrained/nonlinear/nonlinear_model.hpp"

namespace optlab {

struct NamedModel {
  NonlinearModel model;
  std::vector<std::string> names;
};

/// An objective, after min or max, and then constraints. The variables are whatever names they use.
NamedModel readNonlinear(const std::vector<std::string>& statements);

}  // namespace optlab
