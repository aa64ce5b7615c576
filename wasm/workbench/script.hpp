#pragma once

// Python scripts that state a problem for SciPy. Each prints the objective, and then the solution.
#include "constrained/model.hpp"
#include "constrained/nonlinear/nonlinear_model.hpp"
#include "statistics/levenberg_marquardt.hpp"

namespace optlab {

std::string scriptFor(const LinearModel& model);

/// Names are a formula's, and so have only letters and digits.
std::string scriptFor(const NonlinearModel& model, const std::vector<std::string>& names,
                      const Vector& start);
std::string scriptFor(const CurveProblem& problem, const std::vector<std::string>& names,
                      const Vector& start);

}  // namespace optlab
