// The module for a problem of any kind.
#include "bindings/conversions.hpp"
#include "figures/boundaries.hpp"
#include "formula/formula.hpp"
#include "workbench/job.hpp"

namespace optlab::bindings {

EMSCRIPTEN_BINDINGS(workbench) {
  using namespace emscripten;
  registerEnum<ProblemKind>();
  register_type<std::vector<Vector>>("number[][]");
  OPTLAB_RECORD(NamedColumns, names, faults, columns);
  OPTLAB_RECORD(JobSettings, start, steps, seconds);
  OPTLAB_RECORD(Reading, kind, method, remark, mathML, variables, constraints, axes);
  OPTLAB_RECORD(Check, quantity, value);
  register_type<std::vector<Check>>("Check[]");
  OPTLAB_RECORD(Finding, outcome, objective, solution, standardErrors, slacks, multipliers, checks, isGlobal);
  OPTLAB_RECORD(Boundaries, curves, infeasible);
  withDriver(class_<Job>("Job"))
      .function(
          "reading", +[](const Job& job) { return job.reading; })
      .function("finding", &Job::finding)
      .function("python", &Job::python)
      .function("fittedRows", &Job::fittedRows)
      .function("curveAt", &Job::curveAt)
      .function(
          "isInPlane", +[](Job& job) { return job.inPlane() != nullptr; })
      .function(
          "formula", +[](Job& job) { return job.inPlane()->formula(); })
      .function(
          "boundaries", +[](Job& job, Window window, Colour veil) {
            return boundariesOf(job.inPlane()->constraints(), window, veil);
          });
  registerAttempt<Job>("Job");
  function(
      "openJob", +[](const std::string& text, const NamedColumns& table, const JobSettings& settings) {
        return attempt<Job>([&] { return openJob(text, table, settings); });
      });
}

}  // namespace optlab::bindings
