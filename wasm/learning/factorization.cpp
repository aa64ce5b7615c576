#include "learning/factorization.hpp"

#include "core/lanes.hpp"
#include "smooth/methods/adam.hpp"

namespace optlab {
namespace {

template <class Scalar>
using Batch = xsimd::batch<Scalar>;

template <class Scalar>
Batch<Scalar> load(const Scalar* from) {
  return Batch<Scalar>::load_unaligned(from);
}

int padded(int count) { return (count + 7) / 8 * 8; }

}  // namespace

template <class Scalar>
Factorization<Scalar>::Factorization(const Matrix& p, const Matrix& q, double mean, bool hasBiases)
    : users_(static_cast<int>(p.rows())),
      items_(static_cast<int>(q.rows())),
      factors_(static_cast<int>(p.cols())),
      stride_(padded(factors_)),
      hasBiases_(hasBiases),
      values_(biasAt(padded(users_ + items_ + 1))) {
  const auto withBiases = [](const Matrix& factors) {
    return (Matrix(factors.rows(), factors.cols() + 1) << factors, Vector::Zero(factors.rows())).finished();
  };
  assign(withBiases(p), withBiases(q), mean);
}

template <class Scalar>
void Factorization<Scalar>::assign(const Matrix& users, const Matrix& items, double mean) {
  for (int row = 0; row < users_ + items_; ++row) {
    for (int k = 0; k <= factors_; ++k)
      values_[k < factors_ ? factorsAt(row) + k : biasAt(row)] =
          static_cast<Scalar>(row < users_ ? users(row, k) : items(row - users_, k));
  }
  values_[meanAt()] = static_cast<Scalar>(mean);
  velocity_.clear();
  squares_.clear();
  velocityWeight_ = squaresWeight_ = 0;
}

template <class Scalar>
Matrix Factorization<Scalar>::rowsOf(const Numbers& numbers, int first, int count) const {
  Matrix rows(count, factors_ + 1);
  for (int row = 0; row < count; ++row) {
    for (int k = 0; k <= factors_; ++k)
      rows(row, k) = numbers[k < factors_ ? factorsAt(first + row) + k : biasAt(first + row)];
  }
  return rows;
}

template <class Scalar>
[[gnu::always_inline]] inline Scalar Factorization<Scalar>::errorOf(const Rating& rating) const {
  constexpr int width = Batch<Scalar>::size;
  const Scalar* p = &values_[factorsAt(rating.user)];
  const Scalar* q = &values_[factorsAt(users_ + rating.item)];
  Batch<Scalar> even(0);
  Batch<Scalar> odd(0);
  for (int k = 0; k < stride_; k += 2 * width) {
    even += load(p + k) * load(q + k);
    odd += load(p + k + width) * load(q + k + width);
  }
  return rating.value - values_[meanAt()] - values_[biasAt(rating.user)] -
         values_[biasAt(users_ + rating.item)] - xsimd::reduce_add(even + odd);
}

/// With e the rating less its prediction: p ← p + 2η (e q − λ p), and the same for q. A bias is a factor
/// whose partner is 1.
template <class Scalar>
double Factorization<Scalar>::descend(std::span<const Rating> ratings, double rate, double penalty,
                                      bool isSequential) {
  const auto keep = static_cast<Scalar>(1 - 2 * rate * penalty);
  double total = 0;
  for (const Rating& rating : ratings) {
    const Scalar error = errorOf(rating);
    const Scalar pull = static_cast<Scalar>(2 * rate) * error;
    Scalar* p = &values_[factorsAt(rating.user)];
    Scalar* q = &values_[factorsAt(users_ + rating.item)];
    for (int k = 0; k < stride_; k += Batch<Scalar>::size) {
      const auto [oldP, oldQ] = std::pair(load(p + k), load(q + k));
      const auto newP = keep * oldP + pull * oldQ;
      newP.store_unaligned(p + k);
      (keep * oldQ + pull * (isSequential ? newP : oldP)).store_unaligned(q + k);
    }
    for (const int row : {rating.user, users_ + rating.item})
      values_[biasAt(row)] = hasBiases_ ? keep * values_[biasAt(row)] + pull : 0;
    total += error * error;
  }
  return total;
}

template <class Scalar>
double Factorization<Scalar>::accumulateGradient(std::span<const Rating> batch) {
  gradient_.resize(values_.size());
  double total = 0;
  for (const Rating& rating : batch) {
    const Scalar error = errorOf(rating);
    const Scalar slope = -2 * error / static_cast<Scalar>(batch.size());
    const std::size_t p = factorsAt(rating.user);
    const std::size_t q = factorsAt(users_ + rating.item);
    for (int k = 0; k < factors_; ++k) {
      gradient_[p + k] += slope * values_[q + k];
      gradient_[q + k] += slope * values_[p + k];
    }
    for (const std::size_t at : {biasAt(rating.user), biasAt(users_ + rating.item), meanAt()})
      gradient_[at] += hasBiases_ ? slope : 0;
    total += error * error;
  }
  return total / static_cast<double>(batch.size());
}

template <class Scalar>
void Factorization<Scalar>::adamStep(double rate, double penalty) {
  using Number = Batch<Scalar>;
  const Adam rule{rate, 0.9, 0.999, 1e-8};
  velocity_.resize(values_.size());
  squares_.resize(values_.size());
  const auto update = [&](std::size_t from, std::size_t to, double decay) {
    // Factors that no rating reaches decay for ever. This rounds them to 0 before they are denormal, and
    // slow.
    const auto flushed = [](Number value, Scalar tiny) { return (value + tiny) - tiny; };
    for (std::size_t k = from; k < to; k += Number::size) {
      const Number value = load(&values_[k]);
      Memory<Number> memory{load(&velocity_[k]), load(&squares_[k]), static_cast<Scalar>(velocityWeight_),
                            static_cast<Scalar>(squaresWeight_)};
      flushed(rule.step(value, load(&gradient_[k]) + decay * value, memory), 1e-5)
          .store_unaligned(&values_[k]);
      flushed(memory.velocity, 1e-15).store_unaligned(&velocity_[k]);
      memory.squares.store_unaligned(&squares_[k]);
      Number(0).store_unaligned(&gradient_[k]);
    }
  };
  update(0, factorsAt(users_), decayOf(0, penalty));
  update(factorsAt(users_), biasAt(0), decayOf(users_, penalty));
  update(biasAt(0), values_.size(), 0);
  Memory<double> weights{0, 0, velocityWeight_, squaresWeight_};
  rule.step(0.0, 0.0, weights);
  std::tie(velocityWeight_, squaresWeight_) = std::tie(weights.velocityWeight, weights.squaresWeight);
}

template <class Scalar>
Matrix Factorization<Scalar>::gradient(double penalty) const {
  const int rows = users_ + items_;
  Matrix all = Matrix::Zero(rows + 1, factors_ + 1);
  all.topRows(rows) = rowsOf(gradient_, 0, rows);
  const Matrix values = rowsOf(values_, 0, rows);
  for (int row = 0; row < rows; ++row)
    all.row(row).head(factors_) += decayOf(row, penalty) * values.row(row).head(factors_);
  all(rows, factors_) = gradient_[meanAt()];
  return all;
}

template <class Scalar>
double Factorization<Scalar>::penaltyTerm(double penalty) const {
  return penalty * (users().leftCols(factors_).array().square().mean() +
                    items().leftCols(factors_).array().square().mean());
}

template <class Scalar>
double Factorization<Scalar>::predict(int user, int item) const {
  return -errorOf({user, item, 0});
}

template <class Scalar>
double Factorization<Scalar>::rootMeanSquaredError(std::span<const Rating> ratings) const {
  double total = 0;
  for (const Rating& rating : ratings) {
    const double error = errorOf(rating);
    total += error * error;
  }
  return std::sqrt(total / static_cast<double>(ratings.size()));
}

template class Factorization<float>;
template class Factorization<double>;

}  // namespace optlab
