#include "learning/trainer.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/draws.hpp"
#include "core/text.hpp"

namespace optlab {
namespace {

constexpr std::size_t mostMeans = 400;
constexpr std::uint32_t shuffleStreams = 1000;

}  // namespace

Trainer::Trainer(TensorDevice& device, Shape input, std::vector<Layer> layers, TrainingSettings settings,
                 int rows, bool keepsFirstOrder)
    : device_(device),
      settings_(std::move(settings)),
      network_(device, input, std::move(layers)),
      training_(network_.pass(settings_.batch, true)),
      counter_(device.allocate(1, 1)),
      optimiser_(device, network_, settings_.method, settings_.rate),
      rows_(rows),
      keepsFirstOrder_(keepsFirstOrder),
      order_(device.allocate(1, period * settings_.batch)),
      losses_(device.allocate(period, 1)) {}

RowCopy Trainer::gather(const Tensor& table, const Tensor& batch, RowCopy::Kind kind, double scale) const {
  return {kind, table, batch, counter_, period, order_, scale};
}

/// A step: load a batch, run it forward, score it, run the gradient back, and update the parameters.
/// It is put together once, and the device then repeats it with no help.
void Trainer::begin(Routine loading, const Loss& loss) {
  Routine step = std::move(loading);
  step.append_range(training_.forward);
  step.append_range(loss.operations);
  step.append_range(training_.backward);
  step.append_range(optimiser_.update);
  step.append_range(
      Routine{RowCopy{RowCopy::Kind::Scatter, losses_, loss.value, counter_, period}, increment(counter_)});
  routine_ = device_.compile(step);
}

void Trainer::writeOrder() {
  const int first = steps_ / period * period;
  Vector order(order_.size());
  std::vector<int> shuffled;
  for (Index k = 0; k < order.size(); ++k) {
    const std::int64_t place = std::int64_t{first} * settings_.batch + k;
    const auto epoch = static_cast<std::uint32_t>(place / rows_);
    if (k == 0 || place % rows_ == 0) {
      shuffled = Draws(settings_.seed, shuffleStreams + epoch).permutation(rows_);
      if (epoch == 0 && keepsFirstOrder_) shuffled.assign_range(std::views::iota(0, rows_));
    }
    order[k] = shuffled[place % rows_];
  }
  device_.write(order_, order);
  orderedUntil_ = first + period;
}

int Trainer::lastRowNeeded(int count) const {
  const double wanted = (static_cast<double>(steps_) + count) * settings_.batch;
  return (keepsFirstOrder_ ? static_cast<int>(std::min<double>(wanted, rows_)) : rows_) - 1;
}

void Trainer::advance(int count) {
  if (ended()) return;
  if (steps_ >= orderedUntil_) writeOrder();
  count = std::min({count, settings_.steps - steps_, orderedUntil_ - steps_});
  device_.run(routine_, count);
  device_.download(losses_);
  steps_ += count;
}

void Trainer::requestCheckpoint() {
  for (const Tensor& part : state()) device_.download(part);
  awaitsCheckpoint_ = true;
}

std::optional<Outcome> Trainer::failureAt(double loss) const {
  if (const double limit = 1e3 * (1 + firstLoss_); !(loss < limit)) {
    const std::string what =
        std::isfinite(loss) ? "had grown from " + text(firstLoss_, 3) + " to " + text(loss, 3) : "overflowed";
    return Outcome{Status::Diverged,
                   "Diverged: at step " + text(reviewed_ + 1, 9) + " the loss " + what +
                       ". The rate is too large: each step overshoots, and lands where the gradient is "
                       "steeper still. Try a tenth of it.",
                   std::isfinite(loss) ? std::optional(Evidence{"loss", loss, limit}) : std::nullopt};
  }
  const bool hasHadTime = reviewed_ >= std::max(80, 10'000 / settings_.batch);
  if (const double limit = 0.99 * guessingLoss_;
      hasHadTime && largestLoss_ > 1.15 * guessingLoss_ && recentLoss_ > limit)
    return Outcome{
        Status::Stalled,
        "Stalled: the loss leapt to " + text(largestLoss_, 3) +
            ", and is now no better than guessing. The rate is too large: a long step can switch a ReLU off "
            "for every input, and then no gradient comes back to it. Try a tenth of it.",
        Evidence{"loss", recentLoss_, limit}};
  return std::nullopt;
}

void Trainer::review() {
  if (std::exchange(awaitsCheckpoint_, false)) checkpoint_ = steps_;
  const Vector losses = device_.read(losses_);
  for (; reviewed_ < steps_ && !failure_; ++reviewed_) {
    const double loss = losses[reviewed_ % period];
    if (reviewed_ == 0) firstLoss_ = loss;
    largestLoss_ = std::max(largestLoss_, loss);
    failure_ = failureAt(loss);
    if (failure_) break;
    recentLoss_ = reviewed_ == 0 ? loss : std::lerp(recentLoss_, loss, std::max(1.0 / (reviewed_ + 1), 0.05));
    if (means_.size() == mostMeans && reviewed_ % stride_ == 0) {
      for (std::size_t k = 0; k < mostMeans / 2; ++k) means_[k] = (means_[2 * k] + means_[2 * k + 1]) / 2;
      means_.resize(mostMeans / 2);
      stride_ *= 2;
    }
    if (reviewed_ % stride_ == 0) means_.push_back(0);
    means_.back() += (loss - means_.back()) / (reviewed_ % stride_ + 1);
  }
}

Matrix Trainer::history() const {
  Matrix rows(means_.size(), 2);
  for (int k = 0; k < rows.rows(); ++k) rows.row(k) << std::min((k + 1) * stride_, reviewed_), means_[k];
  return rows;
}

void Trainer::resume(const Trainer& other) {
  for (std::size_t k = 0; k < state().size(); ++k)
    device_.write(state()[k], other.device_.read(other.state()[k]));
  steps_ = reviewed_ = other.checkpoint_;
  device_.write(counter_, Vector::Constant(1, steps_));
  std::tie(firstLoss_, recentLoss_, means_, stride_) =
      std::tie(other.firstLoss_, other.recentLoss_, other.means_, other.stride_);
  means_.resize((steps_ + stride_ - 1) / stride_);
}

Outcome Trainer::outcome() const {
  if (failure_) return *failure_;
  if (steps_ == 0) return {ended() ? Status::Evaluated : Status::Running, "No step has been taken."};
  return {ended() ? Status::StepLimit : Status::Running,
          (ended() ? "Finished: after " : "Training: after ") + counted(steps_, "step") +
              " the loss on recent batches is " + text(recentLoss_, 3) + "."};
}

}  // namespace optlab
