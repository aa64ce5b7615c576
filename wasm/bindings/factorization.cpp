// The module for matrix factorization.
#include "bindings/conversions.hpp"
#include "learning/recommender.hpp"

namespace optlab::bindings {
namespace {

using namespace emscripten;

/// From user, item, rating, user, item, rating, …
std::vector<Rating> ratingsOf(const Vector& flat) {
  std::vector<Rating> ratings;
  for (Index k = 0; k < flat.size(); k += 3)
    ratings.push_back(
        {static_cast<int>(flat[k]), static_cast<int>(flat[k + 1]), static_cast<float>(flat[k + 2])});
  return ratings;
}

void bindPrecise() {
  using Precise = Factorization<double>;
  class_<Precise>("PreciseFactorization")
      .constructor<Matrix, Matrix, double, bool>()
      .function("assign", &Precise::assign)
      .function("users", &Precise::users)
      .function("items", &Precise::items)
      .function("mean", &Precise::mean)
      .function("gradient", &Precise::gradient)
      .function("penaltyTerm", &Precise::penaltyTerm)
      .function("adamStep", &Precise::adamStep)
      .function(
          "accumulateGradient",
          +[](Precise& model, const Vector& batch) { return model.accumulateGradient(ratingsOf(batch)); })
      .function(
          "error", +[](const Precise& model,
                       const Vector& ratings) { return model.rootMeanSquaredError(ratingsOf(ratings)); })
      .function(
          "descend",
          +[](Precise& model, const Vector& ratings, double rate, double penalty, bool isSequential) {
            model.descend(ratingsOf(ratings), rate, penalty, isSequential);
          });
}

void bindRecommender() {
  OPTLAB_RECORD(RecommenderSettings, usesAdam, factors, hasBiases, rate, penalty, batch, epochs, spread,
                holdout, stepsByRating, seed);
  OPTLAB_RECORD(Baselines, mean, biases);
  OPTLAB_RECORD(Rating, user, item, value);
  registerAttempt<Recommender>("Recommender");
  function(
      "openRecommender", +[](const Vector& ratings, RecommenderSettings settings) {
        return attempt<Recommender>(
            [&] { return std::make_unique<Recommender>(ratingsOf(ratings), settings); });
      });
  withDriver(class_<Recommender>("Recommender"))
      .function("outcome", &Recommender::outcome)
      .function("history", &Recommender::history)
      .function("trainingError", &Recommender::trainingError)
      .function("testError", &Recommender::testError)
      .function("popular", &Recommender::popular)
      .function("map", &Recommender::map)
      .function("bestFor", &Recommender::bestFor)
      .function("bestForNewcomer", &Recommender::bestForNewcomer)
      .function("favouritesOf", &Recommender::favouritesOf)
      .function(
          "baselines", +[](const Recommender& run) { return run.baselines(); })
      .function(
          "nextRating", +[](const Recommender& run) { return run.nextRating(); })
      .function(
          "predict", +[](Recommender& run, int user, int item) { return run.model().predict(user, item); })
      .function(
          "users", +[](Recommender& run) { return run.model().users(); })
      .function(
          "items", +[](Recommender& run) { return run.model().items(); })
      .function(
          "mean", +[](Recommender& run) { return run.model().mean(); })
      .function("restartFrom", &Recommender::restartFrom);
}

}  // namespace

EMSCRIPTEN_BINDINGS(factorization) {
  bindPrecise();
  bindRecommender();
}

}  // namespace optlab::bindings
