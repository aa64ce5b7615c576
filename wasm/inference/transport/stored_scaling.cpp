#include "compute/cpu/kernels.hpp"
#include "core/aligned.hpp"
#include "inference/transport/scaling.hpp"

namespace optlab {
namespace {

/// Writes e^(x − top), worked out in `Real`, or 0 where that is at or below e^faintest. `powers` is padded to
/// whole batches.
template <class Real>
void writePowers(const Vector& x, double top, double faintest, Eigen::VectorX<Real>& powers) {
  using Batch = xsimd::batch<Real>;
  const auto floor = static_cast<Real>(faintest);
  powers.head(x.size()) = (x.array() - top).template cast<Real>();
  powers.tail(powers.size() - x.size()).setConstant(floor);
  for (Index k = 0; k < powers.size(); k += Batch::size) {
    const Batch each = Batch::load_unaligned(&powers[k]);
    const auto counts = each > floor;
    const Batch power = xsimd::any(counts) ? xsimd::exp(xsimd::select(counts, each, Batch(0))) : Batch(0);
    xsimd::select(counts, power, Batch(0)).store_unaligned(&powers[k]);
  }
}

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
        store_((padded(rows_, group) + 2) * padded(columns_)),
        p_(Numbers::Zero(padded(rows_, group))),
        q_(Numbers::Zero(padded(columns_))),
        u_(Numbers::Ones(padded(rows_, group))),
        v_(lineOfStore(0)),
        sums_(lineOfStore(1)) {
    v_.setOnes();
    q_.head(columns_) = problem.sinks.mass.cast<Scalar>();
    p_.head(rows_) = problem.sources.mass.cast<Scalar>();
    // The rows that fill the last group have no mass, and this keeps their u from being 0 / 0.
    for (Index i = rows_; i < padded(rows_, group); ++i) entry(i, 0) = 1;
  }

  void fit(int first, int count) override {
    for (int step = first; step < first + count; ++step) {
      const bool isDone = hasKernel_ && !isAlwaysLog_ && (step % 2 == 0 ? scaleRows() : scaleColumns());
      if (isDone) continue;
      // Floats are enough to start the kernel form from, but someone who asks for logarithms gets doubles.
      isAlwaysLog_ ? fitInLogs<double>(step) : fitInLogs<Scalar>(step);
      ++logSteps_;
    }
  }

  double error() const override {
    Batch total(0);
    for (Index j = 0; j < columns_; j += width)
      total += xsimd::abs(load(sums_, j) * load(v_, j) - load(q_, j));
    return xsimd::reduce_add(total);
  }
  std::pair<Vector, Vector> potentials() const override {
    return {f_ + logOf(u_.head(rows_)), g_ + logOf(v_.head(columns_))};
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

  static Index padded(Index count, Index unit = sweepVectors * width) {
    return (count + unit - 1) / unit * unit;
  }
  static Batch load(const auto& numbers, Index k) { return Batch::load_unaligned(numbers.data() + k); }
  static bool isWithin(const auto& factors, Index count, Scalar range) {
    const auto isSafe = [least = 1 / range, range](auto each) { return each > least && each < range; };
    xsimd::batch_bool<Scalar> areSafe(true);
    Index k = 0;
    for (; k + width <= count; k += width) areSafe = areSafe && isSafe(load(factors, k));
    return xsimd::all(areSafe) && std::all_of(factors.data() + k, factors.data() + count, isSafe);
  }
  static Vector logOf(const Numbers& factors) { return factors.template cast<double>().array().log(); }

  Eigen::Map<Numbers> lineOfStore(Index k) { return {&store_[k * padded(columns_)], padded(columns_)}; }
  Scalar* kernel() { return lineOfStore(2).data(); }
  Scalar& entry(Index i, Index j) {
    return kernel()[i / group * group * v_.size() + (j / width * group + i % group) * width + j % width];
  }

  /// u ← p / Kv, which also gives Kᵀu.
  bool scaleRows() {
    auto* sweep = &sweepRows<Scalar>;
    if constexpr (isSingle) sweep = fastestSweep;
    sums_.setZero();
    sweep(kernel(), static_cast<int>(u_.size() / group), static_cast<int>(v_.size()), p_.data(), v_.data(),
          u_.data(), sums_.data());
    return isWithin(u_, rows_, range);
  }

  /// v ← q / Kᵀu. If v has only just left its range, it stands, and the next half-step makes a new K.
  bool scaleColumns() {
    for (Index j = 0; j < columns_; j += width) (load(q_, j) / load(sums_, j)).store_unaligned(&v_[j]);
    v_.tail(v_.size() - columns_).setOnes();
    hasKernel_ = isWithin(v_, columns_, range);
    return hasKernel_ || isWithin(v_, columns_, 30 * range);
  }

  template <class Real>
  void fitInLogs(int step) {
    step % 2 == 0 ? fitRowsInLogs<Real>() : fitColumnsInLogs<Real>();
  }

  /// fᵢ ← log pᵢ − log Σⱼ exp(gⱼ − Cᵢⱼ/ε). The largest exponent is taken out first, so the sum is at least 1.
  template <class Real>
  void fitRowsInLogs() {
    g_ += logOf(v_.head(columns_));
    Vector exponents(columns_);
    Vector sums = Vector::Zero(v_.size());
    Eigen::VectorX<Real> row(v_.size());
    for (Index i = 0; i < rows_; ++i) {
      exponents = g_ - problem_.costsFrom(i) * (1 / epsilon_);
      const double top = exponents.maxCoeff();
      writePowers(exponents, top, faintest, row);
      const double factor = problem_.sources.mass[i] / row.template cast<double>().sum();
      f_[i] = std::log(factor) - top;
      row *= static_cast<Real>(factor);
      sums += row.template cast<double>();
      for (Index j = 0; j < row.size(); j += width) std::copy_n(&row[j], width, &entry(i, j));
    }
    sums_ = sums.template cast<Scalar>();
    forgetFactors(true);
  }

  template <class Real>
  void fitColumnsInLogs() {
    f_ += logOf(u_.head(rows_));
    Vector top = Vector::Constant(columns_, -HUGE_VAL);
    for (Index i = 0; i < rows_; ++i)
      top = top.array().max(f_[i] - problem_.costsFrom(i).array() * (1 / epsilon_));
    Vector exponents(columns_);
    Vector sums = Vector::Zero(columns_);
    Eigen::VectorX<Real> row(v_.size());
    for (Index i = 0; i < rows_; ++i) {
      exponents = f_[i] - problem_.costsFrom(i).array() * (1 / epsilon_) - top.array();
      writePowers(exponents, 0, faintest, row);
      sums += row.head(columns_).template cast<double>();
    }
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
  AlignedVector<Scalar> store_;  // v, Kᵀu, and then K in groups of rows
  Numbers p_;
  Numbers q_;
  Numbers u_;
  Eigen::Map<Numbers> v_;
  Eigen::Map<Numbers> sums_;  // Kᵀu
  bool hasKernel_ = false;

  int logSteps_ = 0;
};

}  // namespace

std::unique_ptr<Scaling> storedScaling(const TransportProblem& problem, double epsilon, double tolerance,
                                       bool isAlwaysLog) {
  const bool isTiny = problem.sources.size() * problem.sinks.size() <= 10'000;
  if (problem.isSmall() && (isTiny || tolerance < 1e-5))
    return std::make_unique<StoredScaling<double>>(problem, epsilon, isAlwaysLog);
  return std::make_unique<StoredScaling<float>>(problem, epsilon, isAlwaysLog);
}

}  // namespace optlab
