#pragma once

#include <memory>

#include "constrained/model.hpp"

namespace optlab {

/// Minimise ½ xᵀPx + qᵀx with Gx + s = h, where the first `equations` slacks are 0 and the rest at least 0.
struct ConicForm {
  std::vector<Coefficient> p;
  Vector q;
  std::vector<Coefficient> g;
  Vector h;
  Index equations = 0;
};

class KktSystem;

/// Mehrotra's predictor–corrector method: Newton's method on the KKT conditions, with each product of a slack
/// and its multiplier aimed at a common value that falls to zero.
class InteriorPoint {
 public:
  /// `balance` is a guess at how many times larger the variables are than the multipliers, once scaled.
  InteriorPoint(ConicForm form, double balance);
  ~InteriorPoint();

  /// Returns false once it is as accurate as it will get.
  bool step();
  /// Solves the constraints that look active as equations, so that the other multipliers are exactly zero.
  /// The result is kept only if it is accurate.
  void polish();

  // Of the best point so far.
  double error() const { return bestError_; }
  Vector solution() const { return best_.x.cwiseProduct(columnScales_); }
  Vector multipliers() const { return best_.z.cwiseProduct(rowScales_) / costScale_; }

 private:
  struct Point {
    Vector x;
    Vector z;
    Vector s;
  };

  void equilibrate();
  Vector residualAt(const Point& point) const;
  double errorAt(const Point& point) const;
  /// The Newton step that would take `excess` off the products s z. The first at a point factors the system.
  Point direction(const Vector& residual, const Vector& excess, bool isFirst) const;
  double longestStep(const Point& change) const;
  Index inequalities() const { return form_.h.size() - form_.equations; }

  ConicForm form_;  // scaled
  Vector columnScales_;
  Vector rowScales_;
  double costScale_ = 1;

  std::unique_ptr<KktSystem> system_;
  Point point_;
  Point best_;
  double bestError_ = infinity;
  int stepsSinceBest_ = 0;
};

}  // namespace optlab
