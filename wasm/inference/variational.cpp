#include "inference/variational.hpp"

#include "core/draws.hpp"
#include "core/input_error.hpp"
#include "core/text.hpp"
#include "inference/climb.hpp"
#include "smooth/methods/adam.hpp"
#include "smooth/methods/gradient_descent.hpp"

namespace optlab {

NormalFit fitOf(const Vector& mean, const Matrix& covariance) {
  const Vector sd = covariance.diagonal().cwiseSqrt();
  return {mean, sd, sd.size() > 1 ? covariance(0, 1) / (sd[0] * sd[1]) : 0};
}

Variational::Variational(DensityModel model, VariationalSettings settings)
    : model_(std::move(model)),
      settings_(std::move(settings)),
      elbo_(model_),
      quadrature_(quadratureNodes(model_.dimension())) {
  const Index dimension = model_.dimension();
  if (settings_.start.size() != dimension)
    throw InputError("start", "It needs " + counted(model_.dimension(), "number") + " for this target.");
  if (settings_.isForward && !model_.exact)
    throw InputError("direction",
                     "KL(p ‖ q) needs the target's moments, and quadrature gives no reliable ones.");
  Vector start = Vector::Zero(2 * dimension + (settings_.isFullRank ? dimension * (dimension - 1) / 2 : 0));
  start.head(2 * dimension) << settings_.start, Vector::Constant(dimension, std::log(settings_.spread));
  path_.push_back(start);
  memories_.resize(start.size());
}

Iterate Variational::exactly(const Vector& parameters) const {
  return settings_.isForward && model_.exact ? minusForwardKl(*model_.exact, parameters)
                                             : elbo_.estimate(parameters, quadrature_);
}

Nodes Variational::nextNodes() const {
  const int count = settings_.isForward ? 0 : settings_.samples;
  return {Draws(settings_.seed, 1000 + static_cast<std::uint32_t>(path_.size()))
              .normal(count, model_.dimension()),
          Vector::Constant(count, 1.0 / count)};
}

Iterate Variational::nextEstimate() const {
  const Nodes nodes = nextNodes();
  return nodes.z.size() > 0 ? elbo_.estimate(path_.back(), nodes) : exactly(path_.back());
}

bool Variational::step() {
  best_.reset();
  Iterate next = nextEstimate();
  for (Index k = 0; k < next.x.size(); ++k) {
    // The first gradients can dwarf the later ones, so Adam is given a short memory of their size.
    const auto by = [&](auto rule) { return rule.step(next.x[k], -next.gradient[k], memories_[k]); };
    next.x[k] =
        settings_.usesAdam ? by(Adam{settings_.rate, 0.9, 0.98, 1e-8}) : by(GradientDescent{settings_.rate});
  }
  const int dimension = model_.dimension();
  hasFailed_ = !next.isFinite() || next.x.cwiseAbs().maxCoeff() > 1e9 ||
               next.x.segment(dimension, dimension).maxCoeff() > 20 ||
               next.x.segment(dimension, dimension).minCoeff() < -300;
  if (!hasFailed_) path_.push_back(next.x);
  return !hasFailed_;
}

NormalFit Variational::describe(const Vector& parameters) const {
  const Normal q(parameters, model_.dimension());
  NormalFit fit = fitOf(q.mean, q.root.lazyProduct(q.root.transpose()));
  fit.elbo = elbo_.estimate(parameters, quadrature_).value;
  if (!model_.exact) return fit;
  const double kl = settings_.isForward ? -exactly(parameters).value : model_.exact->logEvidence - fit.elbo;
  if (kl > -0.01)
    fit.kl = std::max(kl, 0.0);  // an ELBO above the evidence shows that quadrature missed a mode
  return fit;
}

NormalFit Variational::best() const {
  if (best_) return *best_;
  // A run that went astray is no place to start from.
  const bool hasGained = exactly(path_.back()).value >= exactly(path_[0]).value;
  return best_.emplace(describe(
      climb([this](const Vector& x) { return exactly(x); }, hasGained ? path_.back() : path_[0], 100)));
}

Matrix Variational::history(int count) const {
  const int last = static_cast<int>(path_.size()) - 1;
  Matrix rows(std::min(count, last + 1), 3 + 2 * model_.dimension());
  for (int k = 0; k < rows.rows(); ++k) {
    // Close together at first, where most happens.
    const double share = k / std::max(1.0, static_cast<double>(rows.rows()) - 1);
    const int step = k + static_cast<int>(share * share * static_cast<double>(last + 1 - rows.rows()));
    const NormalFit fit = describe(path_[step]);
    rows.row(k) << step, fit.elbo, fit.kl, fit.mean.transpose(), fit.sd.transpose();
  }
  return rows;
}

Matrix Variational::draws() const {
  const Normal q(path_.back(), model_.dimension());
  return nextNodes().z.lazyProduct(q.root.transpose()).rowwise() + q.mean.transpose();
}

double Variational::stabilityLimit() const {
  const bool applies = model_.isNormal && !settings_.isForward && !settings_.usesAdam;
  return applies && model_.exact
             ? GradientDescent::stabilityLimit(1 / symmetricEigenvalues(model_.exact->covariance)[0])
             : NAN;
}

Outcome Variational::outcome(Progress progress) const {
  const std::string after = "after " + counted(progress.steps, "step");
  if (!progress.atLimit && !hasFailed_) return {.message = "Running, " + after + "."};
  const NormalFit fit = current();
  if (!model_.isNormal && !settings_.isForward &&
      (model_.isUndefinedInPlaces || std::isnan(describe(path_[0]).elbo) ||
       (std::isnan(fit.elbo) && fit.sd.maxCoeff() < 1e3)))
    return {Status::NoOptimum,
            "V is undefined in places, and a normal q puts mass everywhere, so KL(q ‖ p) is infinite. "
            "Fit a logarithm or a logit of the variable instead."};
  const double limit = stabilityLimit();
  if (settings_.rate > limit && progress.steps > 0)
    return {Status::Diverged,
            "Diverging " + after + ": the rate is above " + text(limit) +
                ", which is twice the target's least variance, so the mean overshoots by more at each step.",
            Evidence{"rate", settings_.rate, limit}};
  if (hasFailed_)
    return {Status::Diverged,
            "Diverged " + after + ": a step took q out of all bounds. Try a smaller rate, or Adam."};
  const std::string found =
      settings_.isForward
          ? "KL(p ‖ q) is " + text(fit.kl, 3)
          : "the ELBO is " + text(fit.elbo, 6) +
                (std::isnan(fit.kl) ? ". Quadrature gives no reliable evidence for this target, which may "
                                      "have no finite integral, so the KL is unknown"
                                    : ", and KL(q ‖ p) is " + text(fit.kl, 3));
  const NormalFit nearby = best();
  const double shortfall = settings_.isForward ? fit.kl - nearby.kl : nearby.elbo - fit.elbo;
  const std::string advice =
      shortfall > 1
          ? " That is " + text(shortfall, 3) +
                " short of the best q nearby: the rate is too large, or there have been too few steps."
          : "";
  return {Status::StepLimit, "Finished: " + after + " " + found + "." + advice};
}

}  // namespace optlab
