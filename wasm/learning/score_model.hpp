#pragma once

#include "learning/curve_fit.hpp"

namespace optlab {

/// The noise that is added to the data. With `largest` above `sigma`, it is annealed: the network gets log σ
/// as one more input, is trained at every level between the two, and gives σ times the score.
struct NoiseLevels {
  double sigma = 0.15;
  double largest = 0;

  bool isAnnealed() const { return largest > sigma; }
};

/// Corrupts a batch into the pass's input, and gives the target: −noise / σ, or −noise if annealed.
/// `sigmas` is a column, or one number.
Map corruption(const Pass& pass, const Tensor& clean, const Tensor& noise, const Tensor& sigmas,
               const Tensor& targets, bool isAnnealed);

/// One Langevin step of the points in the pass's input, from its output. If annealed, the step at level σ is
/// `rate` (σ / sigma)².
Map langevinMove(const Pass& pass, const Tensor& noise, const Tensor& sigmas, NoiseLevels levels,
                 double rate);

struct SamplingSettings {
  int particles = 100;
  int moves = 2000;
  double rate = 2e-3;
  double spread = 1;  // of the normal that the particles start from
};

/// Where the samples are, beside the data.
struct Placing {
  Matrix samples;
  Matrix nearest;  // for each, the nearest row of the data and the distance to it
  double medianDistance = 0;
  int lost = 0;  // that have run away
};

/// Denoising score matching on the rows of a table, and Langevin sampling with the score that it learns.
class ScoreModel : public Trainer {
 public:
  /// `grid` has the points, if any, at which the learned score is wanted.
  ScoreModel(TensorDevice& device, const Matrix& data, const Matrix& grid, Architecture architecture,
             NoiseLevels levels, const TrainingSettings& training, SamplingSettings sampling);

  /// Starts the particles afresh, with other noise each time.
  void release();
  void move(int count);
  int moves() const { return moves_; }
  /// The noise level of the next move.
  double level() const;

  void requestPicture();
  Matrix particles() const;
  Matrix learnedScores() const;
  Placing placing() const;

 private:
  /// Writes log σ into a pass's last input, if it has one.
  void conditionOn(Routine& routine, const Pass& pass, const Tensor& sigmas) const;

  Matrix data_;
  NoiseLevels levels_;
  SamplingSettings sampling_;
  Pass moving_;
  Tensor moveCounter_;
  Tensor movesLeft_;
  std::optional<Pass> viewing_;
  int move_ = 0;
  int view_ = 0;
  int moves_ = 0;
  int releases_ = 0;
};

/// The score of the data with normal noise added, at each row of `points`; and in a last column its density
/// there, as a share of the largest.
Matrix exactScores(const Matrix& data, const Matrix& points, double sigma);

/// The mean of ‖learned − exact‖² over that of ‖exact‖², both weighed by the density.
double relativeScoreError(const Matrix& learned, const Matrix& exact);

}  // namespace optlab
