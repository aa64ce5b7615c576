#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "constrained/nonlinear/nonlinear_model.hpp"
#include "core/status.hpp"

namespace optlab {

enum class ProblemKind : std::uint8_t { Lp, Milp, Qp, Smooth, Constrained, Curve };

constexpr auto namesOf(ProblemKind /*tag*/) {
  return std::to_array<std::string_view>({"lp", "milp", "qp", "smooth", "constrained", "curve-fit"});
}

/// How a problem was understood.
struct Reading {
  ProblemKind kind = ProblemKind::Smooth;
  std::string method;
  std::string remark;  // on the variables, or the rows of data
  std::string mathML;
  std::vector<std::string> variables;
  std::vector<std::string> constraints;
  std::vector<std::string> axes;  // of a curve: its first column, and its left side
};

/// One measurement that supports an answer.
struct Check {
  std::string quantity;
  double value = 0;
};

/// What a run has found. Each list is empty where it does not apply.
struct Finding {
  Outcome outcome;
  double objective = NAN;
  Vector solution;
  Vector standardErrors;
  Vector slacks;
  Vector multipliers;
  std::vector<Check> checks;
  bool isGlobal = false;  // proved

  bool isSolved() const { return outcome.status == Status::Optimal || outcome.status == Status::Converged; }
};

/// A problem of any kind, with the solver that suits it.
class Job {
 public:
  virtual ~Job() = default;

  virtual void advance(int count) = 0;
  virtual int steps() const = 0;
  virtual bool ended() const = 0;
  virtual Finding finding() = 0;

  /// A script that solves the same problem with SciPy.
  virtual std::string python() = 0;

  /// For the picture: the problem if it has two variables; a fit's rows of x, y and the fitted y; its curve.
  virtual const NonlinearModel* inPlane() { return nullptr; }
  virtual Matrix fittedRows(int /*most*/) { return {}; }
  virtual Vector curveAt(const Vector& /*xs*/) { return {}; }

  Reading reading;
};

struct JobSettings {
  std::string start;  // "auto", numbers, or name=number
  int steps = 0;      // from each start
  double seconds = 0;
};

/// A table's columns, with NaN at each gap.
struct NamedColumns {
  std::vector<std::string> names;
  std::vector<std::string> faults;  // why each cannot be used, or ""
  std::vector<Vector> columns;      // the target is the last
};

/// Tells which kind of problem the text states. docs/workbench.md has the grammar.
std::unique_ptr<Job> openJob(const std::string& text, const NamedColumns& table, const JobSettings& settings);

std::unique_ptr<Job> linearJob(const std::string& text, const JobSettings& settings);
std::unique_ptr<Job> nonlinearJob(const std::vector<std::string>& statements, const JobSettings& settings);
std::unique_ptr<Job> curveJob(const std::string& statement, const NamedColumns& table,
                              const JobSettings& settings);

}  // namespace optlab
