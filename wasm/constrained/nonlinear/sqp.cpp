#include "constrained/nonlinear/sqp.hpp"

#include "constrained/nonlinear/quadratic_program.hpp"
#include "constrained/nonlinear/slide.hpp"
#include "core/input_error.hpp"
#include "core/text.hpp"

namespace optlab {
namespace {

constexpr double kktTolerance = 1e-9;
/// As a multiple of the gradient. A multiplier that would need more does not exist.
constexpr double largestPenalty = 1e10;
/// With more variables, trying each axis would take longer than solving.
constexpr Index mostSlidAxes = 20;

double sizeOf(const Vector& v) { return v.lpNorm<Eigen::Infinity>(); }

}  // namespace

Sqp::Sqp(NonlinearModel model, const Vector& start)
    : model_(std::move(model)),
      point_(model_.at(start)),
      multipliers_(Vector::Zero(model_.constraintCount())),
      radius_(std::max(1.0, sizeOf(start))),
      startSize_(radius_),
      isConvex_(model_.isConvex()),
      hasConvexConstraints_(model_.hasConvexConstraints()) {
  if (!point_.isFinite())
    throw InputError("start", "The objective or a constraint, or its gradient, is undefined at " +
                                  text(start) + ". Start somewhere else.");
  const Linearisation nearby = model_.beside(start, radius_);
  const Linearisation& other = nearby.isFinite() ? nearby : point_;
  const auto typical = [](double here, double there) {
    return here > 1e-6 * there ? here : there > 0 ? there : 1;
  };
  weights_ = Vector::NullaryExpr(model_.constraintCount(), [&](Index i) {
    return 1 / typical(point_.gradients.row(i).norm(), other.gradients.row(i).norm());
  });
  gradientSize_ = typical(point_.objective.gradient.norm(), other.objective.gradient.norm());
  penalty_ = gradientSize_;
}

double Sqp::violationOf(const Vector& values) const { return weights_.dot(model_.violations(values)); }

double Sqp::meritOf(const Linearisation& point, double penalty) const {
  return point.isFinite() ? point.objective.value + penalty * violationOf(point.values) : infinity;
}

Vector Sqp::binding() const { return (multipliers_.array() != 0).cast<double>(); }

/// Far out, a function that is unbounded, if only as −log x is, falls as much for each doubling of x as it
/// did halfway there. One that falls less has no optimum, but may be bounded, as 1/x is.
void Sqp::moveTo(Linearisation point) {
  const double size = sizeOf(point.objective.x);
  const double doublings = std::log2(size / sizeOf(point_.objective.x));
  const double fall = (point_.objective.value - point.objective.value) / doublings;
  point_ = std::move(point);
  if (size < 1e6 * startSize_ && doublings > 0.1) fallHalfway_ = fall;
  if (point_.objective.value < -1e100) {
    ending_ = Ending::RanAway;
  } else if (size > 1e10 * startSize_ && !slidesToAnEnd()) {
    ending_ = isFeasible() && fall < 0.95 * fallHalfway_ ? Ending::LevelsOff : Ending::RanAway;
  }
}

bool Sqp::slidesToAnEnd() {
  const Iterate& here = point_.objective;
  const double size = sizeOf(here.x);
  if (sizeOf((here.gradient.array() != 0).select(here.x, 0.0)) > 1e-3 * size) return false;
  Slide slide = slideFrom(model_, point_, -here.gradient.normalized(), binding(), weights_);
  if (slide.kind != Slide::Kind::Ends || !(slide.end.objective.value < here.value)) return false;
  point_ = std::move(slide.end);
  startSize_ = 1e-7 * std::max(size, sizeOf(point_.objective.x));
  return true;
}

/// Each violation is turned into a distance, by its gradient, and set against the size of x.
bool Sqp::isFeasible() const {
  const Vector slopes = point_.gradients.rowwise().norm().cwiseMax(1e-6 * weights_.cwiseInverse());
  // Each is judged by its own terms, or one huge variable would excuse them all.
  const Vector terms = slopes + point_.gradients.cwiseAbs() * point_.objective.x.cwiseAbs();
  return sizeOf(model_.violations(point_.values).cwiseQuotient(terms)) <= kktTolerance;
}

/// Stationarity against the forces that must cancel, and complementary slackness.
double Sqp::kktError(const Vector& multipliers) const {
  const Vector& gradient = point_.objective.gradient;
  const double size = gradient.norm() + 1e-3 * std::min(gradientSize_, 1.0);
  const double imbalance = (gradient + point_.gradients.transpose() * multipliers).norm();
  return (imbalance + sizeOf(multipliers.cwiseProduct(point_.values)) / (1 + sizeOf(point_.objective.x))) /
         size;
}

/// The Lagrangian's Hessian, made convex. Stiffening it across the active constraints changes no step along
/// them; where that is not enough, its negative eigenvalues are turned round.
Matrix Sqp::convexCurvature() {
  const Matrix hessian = model_.hessian(point_.objective.x, multipliers_);
  if (!hessian.allFinite()) return Matrix::Identity(hessian.rows(), hessian.cols());
  Matrix across = Matrix::Zero(hessian.rows(), hessian.cols());
  for (Index i = 0; i < multipliers_.size(); ++i) {
    const Vector normal = point_.gradients.row(i).normalized();
    if (multipliers_[i] != 0) across += normal * normal.transpose();
  }
  for (const double stiffness : {0.0, 2.0, 30.0, 1000.0}) {
    Matrix stiffened = hessian + stiffness * hessian.norm() * across;
    if (symmetricEigenvalues(stiffened).minCoeff() >= -1e-13 * hessian.norm()) return stiffened;
  }
  const auto [values, vectors] = spectrumOf(hessian);
  const Matrix stretched = vectors * values.cwiseAbs().asDiagonal();
  return stretched * vectors.transpose();
}

/// Minimise ∇f · d + ½ dᵀHd + ν · (the violation of g + ∇g · d), for |d| within the radius. It is posed in
/// units of the radius, and of the gradient's size.
Sqp::Proposal Sqp::propose(const Matrix& curvature, const Vector& values, double penalty,
                           bool seeksFeasibilityOnly) const {
  const auto n = static_cast<int>(curvature.rows());
  const double unit = seeksFeasibilityOnly ? penalty
                                           : point_.objective.gradient.norm() +
                                                 1e-3 * radius_ * curvature.norm() + 1e-9 * penalty;
  const double share = seeksFeasibilityOnly ? 0 : 1 / unit;
  QuadraticModel subproblem;
  LinearModel& linear = subproblem.linear;
  for (int j = 0; j < n; ++j) {
    linear.add(Variable{.cost = share * point_.objective.gradient[j], .lower = -1, .upper = 1});
    for (int k = 0; k < n; ++k) subproblem.quadratic.push_back({j, k, share * radius_ * curvature(j, k)});
  }
  for (int i = 0; i < values.size(); ++i) {
    const bool isEquation = model_.constraints()[i].isEquation;
    // A row that the radius cannot reach is pulled in, which changes only a constant.
    const double reach = 2 * weights_[i] * point_.gradients.row(i).lpNorm<1>() + 1e-3;
    const double side = std::clamp(-weights_[i] * values[i] / radius_, -reach, reach);
    linear.add(Row{.lower = isEquation ? side : -infinity, .upper = side});
    for (int j = 0; j < n; ++j) linear.set(i, j, weights_[i] * point_.gradients(i, j));
    linear.set(i, linear.add(Variable{.cost = penalty / unit}), -1);
    if (isEquation) linear.set(i, linear.add(Variable{.cost = penalty / unit}), 1);
  }
  const QuadraticSolution found = solveQuadratic(subproblem);
  // A step that ends within rounding of zero ends at zero.
  Vector step = radius_ * found.solution.head(n);
  const Vector& x = point_.objective.x;
  step = ((x + step).array().abs() <= 1e-14 * sizeOf(step)).select(-x, step);
  return {step, unit * found.rowMultipliers.cwiseProduct(weights_),
          violationOf(values + point_.gradients * step)};
}

/// The penalty rises until the step removes a fair share of the violation that any step could.
Sqp::Proposal Sqp::proposeWithPenalty(const Matrix& curvature) {
  Proposal proposal = propose(curvature, point_.values, penalty_);
  const double now = violationOf(point_.values);
  const double dust = 1e-11 * (radius_ + now);
  if (proposal.violation <= dust) return proposal;
  const double least = propose(curvature, point_.values, 1, true).violation;
  proposal.isLeastViolation = now - least <= 1e-7 * std::min(radius_, now);
  if (proposal.isLeastViolation) return proposal;
  const double wanted = dust + (least <= dust ? 0 : (least + now) / 2);
  while (proposal.violation > wanted &&
         penalty_ < largestPenalty * (gradientSize_ + point_.objective.gradient.norm())) {
    penalty_ *= 10;
    proposal = propose(curvature, point_.values, penalty_);
  }
  return proposal;
}

/// Solve the quadratic model. Take its step if the merit falls by a tenth of what the model promised, and
/// otherwise trust the model less far.
bool Sqp::step() {
  for (;;) {
    const Vector x = point_.objective.x;
    const Matrix curvature = convexCurvature();
    // A penalty that suited a far steeper start would drown the objective.
    const double force = point_.objective.gradient.norm() + sizeOf(multipliers_.cwiseQuotient(weights_));
    if (isFeasible()) penalty_ = std::min(penalty_, 1e3 * force + 1e-6 * std::min(gradientSize_, 1.0));
    const Proposal proposal = proposeWithPenalty(curvature);
    const double needed = sizeOf(proposal.multipliers.cwiseQuotient(weights_));
    if (proposal.violation <= 1e-9 * radius_ && needed > penalty_ / 2) penalty_ = 2 * needed;
    multipliers_ = proposal.multipliers;

    const Vector& d = proposal.step;
    const double merit = meritOf(point_, penalty_);
    const double noise =
        1e-14 * (std::abs(merit) + (penalty_ + point_.objective.gradient.norm()) * sizeOf(x));
    const double promised = penalty_ * (violationOf(point_.values) - proposal.violation) -
                            d.dot(point_.objective.gradient + curvature * d / 2);
    const bool isKkt = isFeasible() && kktError(proposal.multipliers) <= kktTolerance;
    idleSteps_ = promised <= noise ? idleSteps_ + 1 : 0;
    const bool isStuck = idleSteps_ > 5 ||
                         needed > 1e3 * largestPenalty * (gradientSize_ + point_.objective.gradient.norm()) ||
                         radius_ < 1e-13 * (1 + sizeOf(x)) || sizeOf(d) <= 1e-15 * sizeOf(x) ||
                         (!isFeasible() && (promised <= noise || proposal.isLeastViolation));
    if (isKkt || isStuck) {
      if (!isConvex_ && escape()) return true;
      ending_ = endingHere();
      if (ending_ == Ending::Kkt) followFadingSlopes();
      return point_.objective.x != x;
    }

    Linearisation trial = model_.at(x + d);
    const auto isAcceptable = [&] { return merit - meritOf(trial, penalty_) >= 0.1 * promised - noise; };
    if (!isAcceptable() && trial.isFinite()) {
      // A curved constraint can spoil a good step. Its error there is allowed for, and the step made again.
      trial = model_.at(x + propose(curvature, trial.values - point_.gradients * d, penalty_).step);
    }
    if (!isAcceptable()) {
      radius_ = std::min(radius_, sizeOf(d)) / 4;
      continue;
    }
    if (merit - meritOf(trial, penalty_) > 0.7 * promised && sizeOf(d) > 0.99 * radius_) radius_ *= 3;
    radius_ = std::min(radius_, std::max(1e3 * sizeOf(d), 1e-6 * radius_));
    heading_ = (trial.objective.x - x).normalized();
    moveTo(std::move(trial));
    return true;
  }
}

Sqp::Ending Sqp::endingHere() {
  const bool isHuge =
      sizeOf(multipliers_.cwiseQuotient(weights_)) > 1e4 * (gradientSize_ + point_.objective.gradient.norm());
  if (!isFeasible() && !(isHuge && violationOf(point_.values) < 1e-9)) return Ending::LeastViolation;
  if (isHuge) return Ending::NoMultipliers;
  return kktError(multipliers_) > 1e3 * kktTolerance ? Ending::Stuck : Ending::Kkt;
}

void Sqp::followFadingSlopes() {
  const Index count = point_.objective.x.size();
  std::vector<Vector> headings;
  for (Index k = 0; k < 2 * count && count <= mostSlidAxes; ++k)
    headings.emplace_back((k % 2 == 0 ? 1 : -1) * Vector::Unit(count, k / 2));
  if (heading_.size() > 0)
    headings.push_back(Vector((heading_.array().abs() > 1e-6).select(heading_, 0.0)).normalized());
  for (const Vector& heading : headings) {
    Slide slide = slideFrom(model_, point_, heading, binding(), weights_);
    point_ = std::move(slide.end);
    if (slide.kind == Slide::Kind::Ends) continue;
    ending_ = slide.kind == Slide::Kind::LevelsOff ? Ending::LevelsOff : Ending::RanAway;
    return;
  }
  if (kktError(multipliers_) > 1e3 * kktTolerance) ending_ = Ending::None;
}

bool Sqp::escape() {
  if (!isFeasible()) {  // then only the violation counts
    penalty_ *= 100;
    multipliers_ *= 100;
  }
  const Vector x = point_.objective.x;
  Matrix hessian = model_.hessian(x, multipliers_);
  if (!hessian.allFinite()) return false;
  const double size = hessian.norm();
  for (Index i = 0; i < multipliers_.size(); ++i) {
    const Vector normal = point_.gradients.row(i).normalized();
    if (multipliers_[i] != 0 || model_.constraints()[i].isEquation)
      hessian += 1e6 * (size + 1e-9) * normal * normal.transpose();
  }
  // Along each axis of curvature, least first. Where the curvature vanishes, only a slanting move may tell.
  Matrix vectors(x.size(), x.size() + 2);
  vectors << spectrumOf(hessian).vectors, Vector::Ones(x.size()).normalized(),
      Vector::LinSpaced(x.size(), -1, 0.7).normalized();
  const double penalty = std::max(penalty_, gradientSize_);
  const double merit = meritOf(point_, penalty);
  for (Index k = 0; k < vectors.cols(); ++k) {
    for (const double length : {0.3, -0.3, 0.01, -0.01}) {
      Vector held = binding();
      Linearisation trial =
          model_.restored(x + length * (1 + sizeOf(x)) * vectors.col(k), held, Vector::Zero(x.size()));
      const bool isNoWorse = violationOf(trial.values) <= violationOf(point_.values) + 1e-7;
      if (!isNoWorse ||
          !(meritOf(trial, penalty) < merit - 1e-9 * (std::abs(merit) + 1e-3 * std::min(gradientSize_, 1.0))))
        continue;
      moveTo(std::move(trial));
      radius_ = std::abs(length) * (1 + sizeOf(x));
      return true;
    }
  }
  return false;
}

Outcome Sqp::outcome(Progress progress) const {
  const Vector& x = point_.objective.x;
  const std::string where = text((x.array().abs() > 1e-13 * sizeOf(x)).select(x, 0.0));
  const std::string value = text(model_.sign() * point_.objective.value, 7);
  const std::string best = model_.sign() > 0 ? "minimum" : "maximum";
  const Evidence evidence{"KKT error", kktError(multipliers_), 1e3 * kktTolerance};
  switch (ending_) {
    case Ending::Kkt:
      if (isConvex_)
        return {Status::Optimal,
                "Optimal: the KKT conditions hold at " + where + ", where f is " + value +
                    ". The problem is convex, so this is the global " + best + ".",
                evidence};
      return {Status::Converged,
              "Converged: the KKT conditions hold at " + where + ", where f is " + value +
                  ", and nothing better was found nearby. It is the global " + best +
                  " if the problem is convex; if not, another start may do better.",
              evidence};
    case Ending::NoMultipliers:
      return {Status::Stalled, "The run ends at " + where + ", where f is " + value +
                                   ", but the multipliers grow without limit: the constraints' gradients "
                                   "vanish or line up there, so the KKT conditions need not hold."};
    case Ending::LeastViolation:
      if (hasConvexConstraints_)
        return {Status::Infeasible,
                "Infeasible: no point meets all the constraints. They are least broken at " + where + "."};
      return {Status::Stalled,
              "Stalled: no feasible point was found. The constraints are least broken, nearby, at " + where +
                  ". There may be none, or another start may find one."};
    case Ending::RanAway:
      return {isFeasible() ? Status::Unbounded : Status::Diverged, "There seems to be no " + best +
                                                                       ": f has reached " + value + " at " +
                                                                       where + ", and is still improving."};
    case Ending::LevelsOff:
      return {Status::NoOptimum, "There seems to be no " + best + ": f is " + value + " at " + where +
                                     ", and goes on improving ever more slowly."};
    case Ending::Stuck:
      return {Status::Stalled,
              "Stalled at " + where + ", where f is " + value +
                  ": no step helps, yet the KKT conditions do not hold" +
                  (model_.hasKinkAt(point_.objective.x) ? ", since a formula has a kink there." : "."),
              evidence};
    case Ending::None: break;
  }
  return {progress.atLimit ? Status::StepLimit : Status::Running,
          (progress.atLimit ? "Reached the step limit: after " : "Running: after ") +
              counted(progress.steps, "step") + " f is " + value + " at " + where +
              (isFeasible() ? "." : ", which is not feasible.")};
}

}  // namespace optlab
