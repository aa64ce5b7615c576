#pragma once

#include "constrained/nonlinear/nonlinear_model.hpp"
#include "core/driver.hpp"

namespace optlab {

/// Sequential quadratic programming, in Fletcher's form. It minimises f + ν · (the total violation), which
/// for a large enough penalty ν has the same solutions, by steps that are each a convex QP within a trust
/// region.
class Sqp {
 public:
  /// Throws if something is undefined at the start.
  Sqp(NonlinearModel model, const Vector& start);

  bool step();
  bool finished() const { return ending_ != Ending::None; }
  Outcome outcome(Progress progress) const;

  NonlinearModel& model() { return model_; }
  const Linearisation& point() const { return point_; }
  /// ∇f + Σ multiplier · ∇g = 0, with f the formula, or minus it when maximising.
  const Vector& multipliers() const { return multipliers_; }

 private:
  enum class Ending : std::uint8_t { None, Kkt, NoMultipliers, LeastViolation, RanAway, LevelsOff, Stuck };

  struct Proposal {
    Vector step;
    Vector multipliers;
    double violation;               // that the linearised constraints are left with
    bool isLeastViolation = false;  // no step would lessen it
  };

  Matrix convexCurvature();
  Proposal propose(const Matrix& curvature, const Vector& values, double penalty,
                   bool seeksFeasibilityOnly = false) const;
  Proposal proposeWithPenalty(const Matrix& curvature);
  double meritOf(const Linearisation& point, double penalty) const;
  /// 1 for each constraint that has a multiplier.
  Vector binding() const;
  void moveTo(Linearisation point);
  /// Only a variable outside the objective may have grown huge, as y does above x². This follows the
  /// objective downhill, and goes on from where it turns or meets a wall, if it does.
  bool slidesToAnEnd();
  double violationOf(const Vector& values) const;
  double kktError(const Vector& multipliers) const;
  bool isFeasible() const;
  /// Steps away from a saddle, or from a greatest violation, if it can find a way down.
  bool escape();
  Ending endingHere();
  /// Along each axis, and along the last step. The run goes on if they lead to a point that is not
  /// stationary.
  void followFadingSlopes();

  NonlinearModel model_;
  Linearisation point_;
  Vector multipliers_;
  Vector heading_;  // of the last step
  /// Each constraint is weighed by this, so that its units do not matter.
  Vector weights_;
  double gradientSize_;
  double penalty_;
  double radius_;
  double startSize_;
  double fallHalfway_ = 0;
  bool isConvex_;
  bool hasConvexConstraints_;
  int idleSteps_ = 0;  // in a row, that promised no more than rounding
  Ending ending_ = Ending::None;
};

}  // namespace optlab
