#pragma once

#include "core/status.hpp"
#include "learning/losses.hpp"
#include "learning/optimiser.hpp"

namespace optlab {

struct TrainingSettings {
  std::string method = "adam";
  double rate = 1e-3;
  int batch = 32;
  int steps = 0;
  std::uint32_t seed = 0;
};

/// Mini-batch training. A model derives from it, and says in `begin` how a batch is loaded and scored.
/// Batches run through the rows in one shuffled order after another.
class Trainer {
 public:
  virtual ~Trainer() = default;

  /// Takes up to `count` steps. `review` must follow, once the device has done them.
  void advance(int count);
  void review();
  int steps() const { return failure_ ? reviewed_ + 1 : steps_; }
  bool ended() const { return steps_ >= settings_.steps || failure_.has_value(); }
  Outcome outcome() const;
  /// The last row of the table that the next `count` steps need.
  int lastRowNeeded(int count) const;

  /// Rows of a step and the mean batch loss since the row before.
  Matrix history() const;
  /// The mean loss of the last batches.
  double recentLoss() const { return recentLoss_; }

  const Network& network() const { return network_; }
  TensorDevice& device() const { return device_; }

  /// The parameters and the optimiser's memory, as one row each.
  std::vector<Tensor> state() const { return {network_.parameters(), optimiser_.memory}; }
  /// Takes over from another trainer of the same model, whose state has been downloaded and reviewed.
  void resume(const Trainer& other);
  /// Asks for the state, and notes that the host will have it at the next review.
  void requestCheckpoint();

 protected:
  /// With `keepsFirstOrder` the first epoch is not shuffled, so that it can start before all the rows are
  /// there.
  Trainer(TensorDevice& device, Shape input, std::vector<Layer> layers, TrainingSettings settings, int rows,
          bool keepsFirstOrder = false);

  /// This step's rows of a table.
  RowCopy gather(const Tensor& table, const Tensor& batch, RowCopy::Kind kind = RowCopy::Kind::Gather,
                 double scale = 1) const;
  void begin(Routine loading, const Loss& loss);

  TensorDevice& device_;
  TrainingSettings settings_;
  Network network_;
  Pass training_;
  Tensor counter_;
  /// The loss of a network that ignores its input, if that is known.
  double guessingLoss_ = NAN;

 private:
  /// The device holds the order of rows, and the losses, for this many steps at a time.
  static constexpr int period = 256;

  void writeOrder();
  std::optional<Outcome> failureAt(double loss) const;

  Optimiser optimiser_;
  int rows_;
  bool keepsFirstOrder_;
  Tensor order_;
  Tensor losses_;
  int routine_ = 0;
  int steps_ = 0;
  int orderedUntil_ = 0;
  int reviewed_ = 0;
  int checkpoint_ = 0;
  bool awaitsCheckpoint_ = false;

  double firstLoss_ = 0;
  double largestLoss_ = 0;
  double recentLoss_ = NAN;
  std::optional<Outcome> failure_;
  std::vector<double> means_;  // over `stride_` steps each; the last may be partial
  int stride_ = 1;
};

}  // namespace optlab
