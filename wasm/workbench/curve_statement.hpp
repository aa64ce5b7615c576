#pragma once

#include "statistics/levenberg_marquardt.hpp"
#include "workbench/job.hpp"

namespace optlab {

struct NamedCurve {
  CurveProblem problem;
  std::vector<std::string> names;  // the parameters, and then the columns
  std::string response;
  std::string remark;
};

/// “response ~ formula”. A name is a column if the table has one so called, and otherwise a parameter.
NamedCurve readCurve(std::string statement, const NamedColumns& table);

}  // namespace optlab
