#include "calculus/convexity_rules.hpp"
#include "constrained/nonlinear/quadratic_program.hpp"
#include "constrained/nonlinear/sqp.hpp"
#include "core/draws.hpp"
#include "core/text.hpp"
#include "smooth/descent_run.hpp"
#include "workbench/script.hpp"
#include "workbench/starts.hpp"
#include "workbench/statement.hpp"

namespace optlab {
namespace {

/// The first are positive, for logarithms and roots, and off every axis of symmetry.
std::vector<Vector> scatteredStarts(Index dimension) {
  std::vector<Vector> starts;
  for (std::uint32_t k = 0; k < (dimension > 20 ? 4U : 12U); ++k) {
    const Vector even = Draws(k).uniform(dimension);
    const double reach = std::array{1.0, 3.0, 10.0}[k % 3];
    starts.emplace_back(k % 2 == 0 ? Vector(reach * (0.1 + 0.8 * even.array()))
                                   : Vector(reach * (2 * even.array() - 1)));
  }
  return starts;
}

/// A slope can pass for zero only because its variable is in tiny units. It then goes on unchanged, a long
/// way off, to a feasible point that is better. Gives the size of such a slope.
std::optional<double> longGentleSlope(NonlinearModel& model, const Linearisation& point) {
  const Iterate& here = point.objective;
  const double violation = model.violations(point.values).sum();
  for (Index j = 0; j < here.x.size(); ++j) {
    const double slope = here.gradient[j];
    if (slope == 0 || std::abs(slope) > 1e-6) continue;
    const double gain = 1e-6 * (1 + std::abs(here.value));
    const Linearisation far = model.at(here.x - gain / slope * Vector::Unit(here.x.size(), j));
    if (far.isFinite() && far.objective.value < here.value - gain / 2 &&
        std::abs(far.objective.gradient[j] / slope - 1) < 0.5 &&
        model.violations(far.values).sum() <= violation + 1e-9)
      return std::abs(slope);
  }
  return {};
}

/// The evidence at a point with these multipliers, worked out afresh from the formulas.
Finding findingAt(NonlinearModel& model, const Vector& x, const Vector& multipliers, Outcome outcome) {
  const Linearisation point = model.at(x);
  Finding finding{.outcome = std::move(outcome), .solution = x, .slacks = 0 - point.values.array()};
  const double violation = model.violations(point.values).lpNorm<Eigen::Infinity>();
  if (finding.isSolved() || violation <= 1e-7) finding.objective = model.sign() * point.objective.value;
  if (model.constraintCount() > 0) finding.checks.push_back({"largest violation", violation});
  if (const auto slope = finding.isSolved() ? longGentleSlope(model, point) : std::nullopt)
    finding.outcome = {
        Status::Stalled,
        "Stalled at " + text(x) + ". One slope is only " + text(*slope, 2) +
            ", but it goes on a long way, to better points. There may be no optimum. Bring the "
            "variables to similar units."};
  if (!finding.isSolved()) return finding;
  finding.outcome.message = "The objective is " + text(finding.objective, 7) + " at " +
                            text((x.array().abs() > 1e-13 * x.norm()).select(x, 0.0)) + ".";
  finding.multipliers = multipliers;
  finding.checks.push_back({model.constraintCount() > 0 ? "gradient of the Lagrangian" : "gradient",
                            (point.objective.gradient + point.gradients.transpose() * multipliers).norm()});
  if (model.constraintCount() > 0)
    finding.checks.push_back(
        {"multiplier × slack", multipliers.cwiseProduct(point.values).lpNorm<Eigen::Infinity>()});
  return finding;
}

/// Why a point where the gradient vanishes is no minimum, if it is not. Where the curvature cannot tell, the
/// function is tried along each of its axes.
std::string doubtAbout(FormulaProblem& problem, const Iterate& point, PointKind kind) {
  if (kind == PointKind::Saddle || kind == PointKind::Maximum)
    return "it is a saddle, or the opposite extreme";
  const Matrix hessian = problem.hessian(point.x);
  if (!hessian.allFinite() || problem.isQuadratic()) return "";
  const auto [values, vectors] = spectrumOf(hessian);
  if (kind == PointKind::Minimum && values[0] > 1e-8) return "";
  const double dust = 1e-14 * (1 + std::abs(point.value));
  for (const auto& axis : vectors.colwise()) {
    for (const double length : {0.02, -0.02, 0.2, -0.2}) {
      const double rise = problem.at(point.x + length * (1 + point.x.norm()) * axis).value - point.value;
      if (rise < -dust) return "there are better points nearby";
      if (std::abs(length) > 0.1 && rise <= dust && values.cwiseAbs().maxCoeff() < 1e-8)
        return "the objective is flat to within rounding, and may go on improving for ever";
    }
  }
  return "";
}

Trial byNewton(NonlinearModel& model, const Vector& start, int steps) {
  const DescentSettings settings{
      .method = {.name = "damped-newton", .rate = 1}, .tolerance = 1e-9, .ascending = model.sign() < 0};
  const auto run = std::make_shared<DescentRun>(
      std::make_unique<FormulaProblem>(model.formula(), model.sign()), start, settings, steps);
  return {stepperOf(run), [run, &model] {
            const Iterate end = run->current();
            Outcome outcome = run->outcome();
            FormulaProblem problem(model.formula(), model.sign());
            const PointKind kind = outcome.status == Status::Converged
                                       ? secondDerivativeTest(problem, problem.at(end.x))
                                       : PointKind::NotCritical;
            const std::string doubt =
                outcome.status == Status::Converged ? doubtAbout(problem, problem.at(end.x), kind) : "";
            if (!doubt.empty())
              outcome = {Status::Stalled,
                         "Stalled at " + text(end.x) + ". The gradient vanishes there, but " + doubt + "."};
            Finding finding = findingAt(model, end.x, {}, outcome);
            if (!finding.isSolved()) return finding;
            const Vector eigenvalues = curvatureAt(problem, end.x).eigenvalues;
            if (eigenvalues.size() > 0) finding.checks.push_back({"least curvature", eigenvalues[0]});
            if (kind != PointKind::Minimum)
              finding.outcome.message +=
                  " The gradient is zero there, but the curvature does not confirm an optimum.";
            return finding;
          }};
}

Trial bySqp(NonlinearModel& model, const Vector& start, int steps) {
  const auto run = std::make_shared<Driver<Sqp>>(Sqp(model, start), steps);
  return {stepperOf(run), [run, &model] {
            return findingAt(model, run->solver().point().objective.x, run->solver().multipliers(),
                             run->outcome());
          }};
}

/// For a convex quadratic under linear constraints, which are their own expansions at 0.
Trial byInteriorPoint(NonlinearModel& model) {
  const Vector origin = Vector::Zero(model.formula().dimension());
  const Linearisation point = model.at(origin);
  const Matrix hessian = model.hessian(origin, Vector::Zero(model.constraintCount()));
  QuadraticModel quadratic;
  for (const double cost : point.objective.gradient)
    quadratic.linear.add(Variable{.cost = cost, .lower = -infinity});
  for (int i = 0; i < model.constraintCount(); ++i)
    quadratic.linear.add(Row{.lower = model.constraints()[i].isEquation ? -point.values[i] : -infinity,
                             .upper = -point.values[i]});
  for (int j = 0; j < origin.size(); ++j) {
    for (int i = 0; i < model.constraintCount(); ++i) quadratic.linear.set(i, j, point.gradients(i, j));
    for (int i = 0; i < origin.size(); ++i) {
      if (hessian(i, j) != 0) quadratic.quadratic.push_back({i, j, hessian(i, j)});
    }
  }
  const QuadraticSolution found = solveQuadratic(quadratic);
  const Finding finding =
      found.status == Status::Optimal
          ? findingAt(model, found.solution, found.rowMultipliers, {Status::Optimal})
          : Finding{{found.status,
                     found.status == Status::Infeasible  ? "Infeasible: no point meets all the constraints."
                     : found.status == Status::Unbounded ? "Unbounded: the objective improves without limit."
                                                         : "Stalled: the numbers differ too much in size. "
                                                           "Bring the variables to similar units."}};
  return {[left = found.steps]() mutable { return left-- > 0; }, [finding] { return Finding(finding); }};
}

class NonlinearJob final : public Job {
 public:
  NonlinearJob(NamedModel named, const JobSettings& settings) : model_(std::move(named.model)) {
    const Bend bend = bendOf(model_.formula());
    bool isConvex = model_.sign() > 0 ? bend.isConvex : bend.isConcave;
    bool isQp = model_.constraintCount() > 0 && FormulaProblem(model_.formula()).isQuadratic();
    for (const NonlinearConstraint& each : model_.constraints()) {
      const Bend side = bendOf(each.formula);
      isConvex = isConvex && (each.isEquation ? side.isAffine() : side.isConvex);
      isQp = isQp && side.isAffine() && model_.at(Vector::Zero(std::ssize(named.names))).isFinite();
      reading.constraints.push_back(each.text);
    }
    const bool isFree = model_.constraintCount() == 0;
    const bool isDirect = isQp && isConvex;
    reading.kind = isFree ? ProblemKind::Smooth : isQp ? ProblemKind::Qp : ProblemKind::Constrained;
    reading.method = isFree     ? "Newton's method, damped"
                     : isDirect ? "an interior-point method"
                                : "sequential quadratic programming";
    reading.remark =
        "The variables are " + listed(named.names) + ". Each may be negative unless a constraint forbids it.";
    reading.mathML = model_.formula().mathML();
    reading.variables = named.names;

    const Vector given = readStart(settings.start, named.names);
    std::vector<Vector> starts =
        given.size() > 0 ? std::vector{given} : scatteredStarts(std::ssize(named.names));
    if (isDirect) starts.resize(1);
    search_ = std::make_unique<Multistart>(
        starts,
        [this, isDirect, isFree, steps = settings.steps](const Vector& start) {
          return isDirect ? byInteriorPoint(model_)
                 : isFree ? byNewton(model_, start, steps)
                          : bySqp(model_, start, steps);
        },
        model_.sign(), isConvex);
  }

  void advance(int count) override { search_->advance(count); }
  int steps() const override { return search_->steps(); }
  bool ended() const override { return search_->ended(); }
  Finding finding() override { return search_->finding(); }
  std::string python() override { return scriptFor(model_, reading.variables, search_->startToPassOn()); }
  const NonlinearModel* inPlane() override { return reading.variables.size() == 2 ? &model_ : nullptr; }

  Vector curveAt(const Vector& xs) override {
    return reading.variables.size() == 1 ? outputsOnRows(model_.formula().valueProgram(), {}, xs)
                                         : Matrix(0, 1);
  }

 private:
  NonlinearModel model_;
  std::unique_ptr<Multistart> search_;
};

}  // namespace

std::unique_ptr<Job> nonlinearJob(const std::vector<std::string>& statements, const JobSettings& settings) {
  return std::make_unique<NonlinearJob>(readNonlinear(statements), settings);
}

}  // namespace optlab
