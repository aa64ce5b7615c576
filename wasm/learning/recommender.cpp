#include "learning/recommender.hpp"

#include <algorithm>

#include "core/draws.hpp"
#include "core/input_error.hpp"
#include "core/text.hpp"

namespace optlab {
namespace {

int countOf(const std::vector<Rating>& ratings, int Rating::* key) {
  return std::ranges::max(ratings, {}, key).*key + 1;
}

std::vector<Rating> shuffled(const std::vector<Rating>& ratings, std::uint32_t seed, std::uint32_t stream) {
  std::vector<Rating> result;
  result.reserve(ratings.size());
  for (const int k : Draws(seed, stream).permutation(static_cast<int>(ratings.size())))
    result.push_back(ratings[k]);
  return result;
}

Factorization<float> startingModel(const std::vector<Rating>& ratings, const RecommenderSettings& settings) {
  const auto [users, items] = std::pair(countOf(ratings, &Rating::user), countOf(ratings, &Rating::item));
  if (static_cast<double>(users + items) * settings.factors > 2e7)
    throw InputError("factors", "Users and items together can have at most 20 million factors.");
  Draws draws(settings.seed, 1);
  const Matrix p = settings.spread * draws.normal(users, settings.factors);
  return {p, settings.spread * draws.normal(items, settings.factors), 0, settings.hasBiases};
}

/// Each kind of bias in turn is the shrunken mean of what the other leaves.
Baselines baselinesOf(const std::vector<Rating>& training, const std::vector<Rating>& test, double mean,
                      int users, int items) {
  constexpr double ridge = 3;
  std::array<Vector, 2> biases{Vector::Zero(users), Vector::Zero(items)};
  const auto residual = [&](const Rating& rating) {
    return rating.value - mean - biases[0][rating.user] - biases[1][rating.item];
  };
  const auto testError = [&] {
    double total = 0;
    for (const Rating& rating : test) total += residual(rating) * residual(rating);
    return std::sqrt(total / static_cast<double>(test.size()));
  };
  Baselines baselines{.mean = testError()};
  for (int round = 0; round < 40 && !test.empty(); ++round) {
    const auto key = round % 2 == 0 ? &Rating::item : &Rating::user;
    Vector& own = biases[1 - round % 2];
    Vector sums = Vector::Zero(own.size());
    Vector counts = Vector::Constant(own.size(), ridge);
    for (const Rating& rating : training) {
      sums[rating.*key] += residual(rating) + own[rating.*key];
      ++counts[rating.*key];
    }
    own = sums.cwiseQuotient(counts);
  }
  baselines.biases = testError();
  return baselines;
}

}  // namespace

Recommender::Recommender(const std::vector<Rating>& ratings, RecommenderSettings settings)
    : settings_(settings),
      training_(shuffled(ratings, settings.seed, 0)),
      counts_(countOf(ratings, &Rating::item)),
      model_(startingModel(ratings, settings)) {
  const auto held = static_cast<std::ptrdiff_t>(settings.holdout * static_cast<double>(ratings.size()));
  if (settings.holdout > 0 && held == 0)
    throw InputError("holdout", "That share of " + counted(static_cast<int>(ratings.size()), "rating") +
                                    " is none. Hold out more, or 0.");
  test_.assign(training_.end() - held, training_.end());
  training_.resize(training_.size() - held);
  for (const Rating& rating : ratings) ++counts_[rating.item];
  double mean = 0;
  for (const Rating& rating : training_) {
    mean += rating.value / static_cast<double>(training_.size());
    scale_ = std::max<double>(scale_, std::abs(rating.value));
  }

  baselines_ =
      baselinesOf(training_, test_, mean, countOf(ratings, &Rating::user), static_cast<int>(counts_.size()));
  restartFrom(model_.users(), model_.items(), settings.hasBiases ? mean : 0);
}

void Recommender::restartFrom(const Matrix& users, const Matrix& items, double mean) {
  model_.assign(users, items, mean);
  epoch_ = 0;
  done_ = 0;
  errors_ = 0;
  hasDiverged_ = false;
  history_ = {(Vector(3) << 0, trainingError(), testError()).finished()};
}

int Recommender::steps() const {
  return settings_.stepsByRating ? static_cast<int>(epoch_ * training_.size() + done_) : epoch_;
}

/// Adam's batches are shuffled anew for each epoch. SGD keeps its first random order, which costs it nothing.
void Recommender::advance(int count) {
  const std::size_t most = settings_.stepsByRating ? 1 : settings_.usesAdam ? settings_.batch : 100'000;
  const int goal = steps() + count;
  for (int pieces = 0; steps() < goal && !ended() && pieces < 8 * count; ++pieces) {
    const auto piece = std::span(training_).subspan(done_, std::min(most, training_.size() - done_));
    if (settings_.usesAdam) {
      errors_ += static_cast<double>(piece.size()) * model_.accumulateGradient(piece);
      model_.adamStep(settings_.rate, settings_.penalty);
    } else {
      errors_ += model_.descend(piece, settings_.rate, settings_.penalty);
    }
    done_ += piece.size();
    const double error = std::sqrt(errors_ / static_cast<double>(done_));
    hasDiverged_ = !(error < 100 * (scale_ + history_[0][1]));
    if (done_ < training_.size() || hasDiverged_) continue;
    history_.push_back((Vector(3) << ++epoch_, error, testError()).finished());
    if (settings_.usesAdam) training_ = shuffled(training_, settings_.seed, 10 + epoch_);
    done_ = 0;
    errors_ = 0;
  }
}

Matrix Recommender::history() const { return stacked(history_); }

Outcome Recommender::outcome() const {
  if (hasDiverged_)
    return {Status::Diverged, "Diverged in epoch " + text(epoch_ + 1) +
                                  ". The rate is too large: a step overshoots, which lengthens the factors, "
                                  "so the next overshoots by more. Try a tenth of it."};
  std::string message = (ended() ? "Finished: after " : "Training: after ") + counted(epoch_, "epoch");
  if (test_.empty())
    return {ended() ? Status::StepLimit : Status::Running,
            message + " the known ratings are off by " +
                text(ended() ? trainingError() : history_.back()[1], 3) + ", in root mean square."};
  const double error = testError();
  message += " the held-out ratings are off by " + text(error, 3) + " in root mean square, against " +
             text(baselines_.biases, 3) + " for biases alone and " + text(baselines_.mean, 4) +
             " for the mean.";
  const double least = history().col(2).minCoeff();
  if (error > 1.01 * least) message += " It is overfitting: that error was down to " + text(least, 3) + ".";
  return {ended() ? Status::StepLimit : Status::Running, message};
}

}  // namespace optlab
