#include "compute/cpu/kernels.hpp"
#include "inference/transport/scaling.hpp"

namespace optlab {
namespace {

/// The plan is diag(u) K diag(v), where K is the plan as it was after the last step in the log domain. A
/// half-step on u or v needs no exponential. If it would take one of them out of a safe range, it is done in
/// logarithms.
template <class Scalar>
class StoredScaling final : public Scaling {
 public:
  StoredScaling(const TransportProblem& problem, double epsilon, bool isAlwaysLog)
      : problem_(problem),
        epsilon_(epsilon),
        isAlwaysLog_(isAlwaysLog),
        rows_(problem.sources.size()),
        columns_(problem.sinks.size()),
        f_(Vector::Zero(rows_)),
        g_(Vector::Zero(columns_)),
        kernel_(Numbers::Zero(padded(columns_) * (rows_ + 3 * group))),
        u_(Numbers::Ones(rows_)),
        v_(Numbers::Ones(padded(columns_))),
        sums_(padded(columns_)) {}

  void fit(int first, int count) override {
    for (int step = first; step < first + count; ++step) {
      const bool isDone = hasKernel_ && !isAlwaysLog_ && (step % 2 == 0 ? scaleRows() : scaleColumns());
      if (isDone) continue;
      step % 2 == 0 ? fitRowsInLogs() : fitColumnsInLogs();
      ++logSteps_;
    }
  }

  double error() const override {
    return (sums_.cwiseProduct(v_).head(columns_).template cast<double>() - problem_.sinks.mass)
        .cwiseAbs()
        .sum();
  }
  std::pair<Vector, Vector> potentials() const override {
    return {f_ + logOf(u_), g_ + logOf(v_.head(columns_))};
  }
  bool isImmediate() const override { return true; }
  int logSteps(int /*taken*/) const override { return logSteps_; }

 private:
  using Numbers = Eigen::Matrix<Scalar, Eigen::Dynamic, 1>;
  using Batch = xsimd::batch<Scalar>;
  static constexpr Index width = Batch::size;
  static constexpr Index group = groupRows;

  // An entry of K below e^faintest is dropped. Even times u and v it is below rounding, and no product is
  // denormal.
  static constexpr bool isSingle = std::is_same_v<Scalar, float>;
  static constexpr Scalar range = isSingle ? 1e6 : 1e30;
  static constexpr double faintest = isSingle ? -58 : -190;

  static Index padded(Index count) { return (count + 3) / 4 * 4; }
  static bool isSafe(const Numbers& factors) {
    return (factors.array() > 1 / range && factors.array() < range).count() == factors.size();
  }
  static Vector logOf(const Numbers& factors) { return factors.template cast<double>().array().log(); }
  static double faded(double exponent) { return exponent > faintest ? std::exp(exponent) : 0; }

  /// u ← p / Kv, a group of rows at a time. While they are in the cache, they are also added into Kᵀu.
  bool scaleRows() {
    auto* sweep = &sweepGroup<Scalar>;
    if constexpr (isSingle) sweep = fastestSweep;
    sums_.setZero();
    const auto size = static_cast<int>(v_.size());
    std::array<Scalar, group> u{};
    for (Index top = 0; top < rows_ + group; top += group) {
      const Scalar* before = &kernel_[top * size];
      sweep(before, before + group * size, v_.data(), sums_.data(), size, u.data());
      for (Index k = 0; k < std::min(group, rows_ - top); ++k)
        u[k] = u_[top + k] = static_cast<Scalar>(problem_.sources.mass[top + k]) / u[k];
    }
    return isSafe(u_);
  }

  /// v ← q / Kᵀu.
  bool scaleColumns() {
    v_.head(columns_) = problem_.sinks.mass.template cast<Scalar>().cwiseQuotient(sums_.head(columns_));
    return isSafe(v_);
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
      Scalar* to = &kernel_[(i / group + 1) * group * v_.size() + i % group * width];
      for (Index j = 0; j < columns_; ++j)
        to[j / width * group * width + j % width] = static_cast<Scalar>(row[j]);
    }
    sums_.head(columns_) = sums.template cast<Scalar>();
    forgetFactors(true);
  }

  void fitColumnsInLogs() {
    f_ += logOf(u_);
    const auto exponentsOf = [&](Index i) -> Vector {
      return f_[i] - problem_.costsFrom(i).array() / epsilon_;
    };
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
  Numbers kernel_;  // in groups of rows, with a group of zeros before and after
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
