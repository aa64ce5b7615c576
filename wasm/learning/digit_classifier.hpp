#pragma once

#include "learning/trainer.hpp"

namespace optlab {

struct DigitScore {
  /// Entry (i, j) counts the digits i that were read as j.
  Matrix confusion;
  double accuracy = 0;
};

/// The convolutional network for MNIST. Its table has 60,000 training rows and then 10,000 test rows, each of
/// 784 pixels and a label.
class DigitClassifier : public Trainer {
 public:
  static constexpr int side = 28;
  static constexpr int rowBytes = side * side + 1;
  static constexpr int trainingRows = 60'000;
  static constexpr int testRows = 10'000;
  static constexpr int testBatch = 50;

  DigitClassifier(TensorDevice& device, const TrainingSettings& settings);

  void supply(int firstRow, std::span<const std::uint8_t> rows) {
    device_.writeBytes(table_.offset + firstRow * rowBytes, rows);
  }

  /// Scores these test rows, which are whole batches.
  void requestTest(int first, int count);
  /// Of the first `count` test rows.
  DigitScore trial(int count) const;
  /// The first of those that were misread: a row for each, of its pixels, its label and the reading.
  Matrix mistakes(int count, int most) const;

  void requestReading(const Vector& image);
  Vector probabilities() const;
  /// After the first or the second block: a row for each channel.
  Matrix featureMaps(int block) const;
  /// Of the first convolution: a row for each.
  Matrix filters() const;

 private:
  std::vector<int> readings(int count) const;
  int labelOf(int testRow) const;
  const Signal& afterBlock(int block) const { return reading_.signals[3 * block + 2]; }

  Tensor table_;
  Tensor testCounter_;
  Tensor scores_;
  Pass reading_;
  int test_ = 0;
  int read_ = 0;
};

/// Pen strokes, each a row of points (x right, y down), as MNIST would have them: scaled to fit 20 × 20
/// pixels, with their centre of mass in the middle of 28 × 28.
Vector imageOfStrokes(const std::vector<Matrix>& strokes);

}  // namespace optlab
