#include <xsimd/xsimd.hpp>

#include "inference/transport/scaling.hpp"

namespace optlab {
namespace {

/// The plan is diag(u) K diag(v), where K is the plan as it was after the last step in the log domain. A half-step
/// on u or v needs no exponential. If it would take one of them out of a safe range, it is done in logarithms.
template <class Scalar>
class StoredScaling final : public Scaling {
 public:
  StoredScaling(const TransportProblem& problem, double epsilon, bool isAlwaysLog)
      : problem_(problem), epsilon_(epsilon), isAlwaysLog_(isAlwaysLog), rows_(problem.sources.size()), columns_(problem.sinks.size()), f_(Vector::Zero(rows_)), g_(Vector::Zero(columns_)),
        kernel_(Numbers::Zero(padded(columns_) * padded(rows_))), u_(Numbers::Ones(padded(rows_))), v_(Numbers::Ones(padded(columns_))), sums_(padded(columns_)) {}

  void fit(int first, int count) override {
    for (int step = first; step < first + count; ++step) {
      const bool isDone = hasKernel_ && !isAlwaysLog_ && (step % 2 == 0 ? scaleRows() : scaleColumns());
      if (isDone) continue;
      step % 2 == 0 ? fitRowsInLogs() : fitColumnsInLogs();
      ++logSteps_;
    }
  }

  double error() const override { return (sums_.cwiseProduct(v_).head(columns_).template cast<double>() - problem_.sinks.mass).cwiseAbs().sum(); }
  std::pair<Vector, Vector> potentials() const override { return {f_ + logOf(u_.head(rows_)), g_ + logOf(v_.head(columns_))}; }
  bool isImmediate() const override { return true; }
  int logSteps(int /*taken*/) const override { return logSteps_; }

 private:
  using Numbers = Eigen::Matrix<Scalar, Eigen::Dynamic, 1>;
  using Batch = xsimd::batch<Scalar>;

  // An entry of K below e^faintest is dropped. Even times u and v it is below rounding, and no product is denormal.
  static constexpr bool isSingle = std::is_same_v<Scalar, float>;
  static constexpr double range = isSingle ? 1e6 : 1e30;
  static constexpr double faintest = isSingle ? -58 : -190;

  static Index padded(Index count) { return (count + 3) / 4 * 4; }
  static bool isSafe(double factor) { return factor > 1 / range && factor < range; }
  static Vector logOf(const Numbers& factors) { return factors.template cast<double>().array().log(); }
  static double faded(double exponent) { return exponent > faintest ? std::exp(exponent) : 0; }

  /// u ← p / Kv, four rows at a time. While they are in the cache, they are also added into Kᵀu.
  bool scaleRows() {
    const Index stride = v_.size();
    const auto load = [](const Scalar* from) { return Batch::load_unaligned(from); };
    sums_.setZero();
    for (Index top = 0; top < rows_; top += 4) {
      const Scalar* a = &kernel_[top * stride];
      const auto [b, c, d] = std::array{a + stride, a + 2 * stride, a + 3 * stride};
      std::array<Batch, 4> dots{Batch(0), Batch(0), Batch(0), Batch(0)};
      for (Index j = 0; j < stride; j += Batch::size) {
        const Batch v = load(v_.data() + j);
        dots = {dots[0] + load(a + j) * v, dots[1] + load(b + j) * v, dots[2] + load(c + j) * v, dots[3] + load(d + j) * v};
      }
      for (Index i = top; i < std::min(top + 4, rows_); ++i) {
        u_[i] = static_cast<Scalar>(problem_.sources.mass[i]) / xsimd::reduce_add(dots[i - top]);
        if (!isSafe(u_[i])) return false;
      }
      const std::array<Batch, 4> u{u_[top], u_[top + 1], u_[top + 2], u_[top + 3]};
      Scalar* sums = sums_.data();
      for (Index j = 0; j < stride; j += Batch::size)
        (load(sums + j) + ((u[0] * load(a + j) + u[1] * load(b + j)) + (u[2] * load(c + j) + u[3] * load(d + j)))).store_unaligned(sums + j);
    }
    return true;
  }

  /// v ← q / Kᵀu.
  bool scaleColumns() {
    for (Index j = 0; j < columns_; ++j) {
      v_[j] = static_cast<Scalar>(problem_.sinks.mass[j]) / sums_[j];
      if (!isSafe(v_[j])) return false;
    }
    return true;
  }

  /// fᵢ ← log pᵢ − log Σⱼ exp(gⱼ − Cᵢⱼ/ε). The largest exponent is taken out first, so the sum is at least 1.
  void fitRowsInLogs() {
    g_ += logOf(v_.head(columns_));
    Vector sums = Vector::Zero(columns_);
    for (Index i = 0; i < rows_; ++i) {
      const Vector exponents = g_ - problem_.costsFrom(i) / epsilon_;
      const double top = exponents.maxCoeff();
      Vector row = (exponents.array() - top).unaryExpr(&faded);
      const double factor = problem_.sources.mass[i] / row.sum();
      f_[i] = std::log(factor) - top;
      sums += row *= factor;
      kernel_.segment(i * v_.size(), columns_) = row.template cast<Scalar>();
    }
    sums_.head(columns_) = sums.template cast<Scalar>();
    forgetFactors(true);
  }

  void fitColumnsInLogs() {
    f_ += logOf(u_.head(rows_));
    const auto exponentsOf = [&](Index i) -> Vector { return f_[i] - problem_.costsFrom(i).array() / epsilon_; };
    Vector top = exponentsOf(0);
    for (Index i = 1; i < rows_; ++i) top = top.cwiseMax(exponentsOf(i));
    Vector sums = Vector::Zero(columns_);
    for (Index i = 0; i < rows_; ++i) sums += (exponentsOf(i) - top).unaryExpr(&faded);
    g_ = (problem_.sinks.mass.array() / sums.array()).log() - top.array();
    forgetFactors(false);
  }

  void forgetFactors(bool hasKernel) {
    u_.setOnes();
    v_.setOnes();
    hasKernel_ = hasKernel;
  }

  const TransportProblem& problem_;
  double epsilon_;
  bool isAlwaysLog_;
  Index rows_;
  Index columns_;
  Vector f_;
  Vector g_;
  Numbers kernel_;  // row after row, padded with zeros
  Numbers u_;
  Numbers v_;
  Numbers sums_;  // Kᵀu
  bool hasKernel_ = false;
  int logSteps_ = 0;
};

}  // namespace

std::unique_ptr<Scaling> storedScaling(const TransportProblem& problem, double epsilon, bool isAlwaysLog) {
  if (problem.isSmall()) return std::make_unique<StoredScaling<double>>(problem, epsilon, isAlwaysLog);
  return std::make_unique<StoredScaling<float>>(problem, epsilon, isAlwaysLog);
}

}  // namespace optlab
