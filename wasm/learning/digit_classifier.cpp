#include "learning/digit_classifier.hpp"

#include <numbers>

#include "constrained/allocation.hpp"

namespace optlab {
namespace {

using Kind = Layer::Kind;
constexpr int classes = 10;

std::vector<Layer> layers() {
  return {{Kind::Convolution, 16}, {Kind::MaxPool}, {Kind::Relu},    {Kind::Convolution, 32},
          {Kind::MaxPool},         {Kind::Relu},    {Kind::Flatten}, {Kind::Linear, classes}};
}

}  // namespace

DigitClassifier::DigitClassifier(TensorDevice& device, const TrainingSettings& settings)
    : Trainer(device, {side, side, 1}, layers(), settings, trainingRows, true),
      table_(device.allocateBytes(trainingRows + testRows, rowBytes)),
      testCounter_(device.allocate(1, 1)),
      scores_(device.allocate(testRows, classes)),
      reading_(network_.pass(1, false)),
      read_(device.compile(reading_.forward)) {
  constexpr auto bytes = RowCopy::Kind::GatherBytes;
  constexpr double brightness = 1.0 / 255;
  guessingLoss_ = std::numbers::ln10;
  network_.initialise(settings.seed);
  const Tensor labels = device.allocate(settings.batch, 1);
  begin(
      {gather(table_, training_.input, bytes, brightness), gather(table_.column(side * side), labels, bytes)},
      crossEntropy(device, training_, labels));

  const Pass testing = network_.pass(testBatch, false);
  constexpr int batches = testRows / testBatch;
  Routine test{RowCopy{
      bytes, table_.shifted(trainingRows * rowBytes), testing.input, testCounter_, batches, {}, brightness}};
  test.append_range(testing.forward);
  test.append_range(Routine{RowCopy{RowCopy::Kind::Scatter, scores_, testing.output, testCounter_, batches},
                            increment(testCounter_)});
  test_ = device.compile(test);
}

void DigitClassifier::requestTest(int first, int count) {
  const int batch = first / testBatch;
  device_.write(testCounter_, Vector::Constant(1, batch));
  device_.run(test_, count / testBatch);
  device_.download(scores_.shifted(first * classes).reshaped(count, classes));
}

std::vector<int> DigitClassifier::readings(int count) const {
  const Matrix scores = device_.read(scores_.reshaped(count, classes)).reshaped(classes, count);
  std::vector<int> best(count);
  for (int i = 0; i < count; ++i) scores.col(i).maxCoeff(&best[i]);
  return best;
}

int DigitClassifier::labelOf(int testRow) const {
  return device_.byteAt(table_.offset + (trainingRows + testRow + 1) * rowBytes - 1);
}

DigitScore DigitClassifier::trial(int count) const {
  Matrix counts = Matrix::Zero(classes, classes);
  const std::vector<int> read = readings(count);
  for (int i = 0; i < count; ++i) ++counts(labelOf(i), read[i]);
  return {.confusion = counts, .accuracy = counts.trace() / count};
}

Matrix DigitClassifier::mistakes(int count, int most) const {
  const std::vector<int> read = readings(count);
  std::vector<Vector> rows;
  for (int i = 0; i < count && std::ssize(rows) < most; ++i) {
    if (read[i] == labelOf(i)) continue;
    Vector& row = rows.emplace_back(rowBytes + 1);
    for (int j = 0; j < side * side; ++j)
      row[j] = device_.byteAt(table_.offset + (trainingRows + i) * rowBytes + j) / 255.0;
    row.tail(2) << labelOf(i), read[i];
  }
  return stacked(rows);
}

void DigitClassifier::requestReading(const Vector& image) {
  device_.write(reading_.input, image);
  device_.run(read_, 1);
  for (const Tensor& shown : {reading_.output, afterBlock(0).value, afterBlock(1).value})
    device_.download(shown);
  requestCheckpoint();  // for the filters, and so that the host's parameters stay in step with the
                        // optimiser's memory
}

Vector DigitClassifier::probabilities() const { return softmax(-device_.read(reading_.output), 1).shares; }

Matrix DigitClassifier::featureMaps(int block) const {
  const Tensor& maps = afterBlock(block).value;
  return device_.read(maps).reshaped(maps.columns.size(), maps.rows.size());
}

Matrix DigitClassifier::filters() const {
  const Tensor weights = network_.namedParameters()[0].tensor.transposed();
  return device_.read(weights).reshaped(weights.columns.size(), weights.rows.size());
}

}  // namespace optlab
