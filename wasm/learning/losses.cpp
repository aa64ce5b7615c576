#include "learning/losses.hpp"

#include "compute/elementwise.hpp"

namespace optlab {
namespace {

constexpr int mostClasses = 10;

Loss summed(TensorDevice& device, Map terms) {
  const Tensor all = terms.outputs[0].reshaped(terms.outputs[0].size(), 1);
  const Tensor value = device.allocate(1, 1);
  const Tensor ones = device.constant(1).spreadOver(all.transposed());
  return {{std::move(terms), Product{ones, all, value}}, value};
}

}  // namespace

Loss squaredError(TensorDevice& device, const Pass& pass, const Tensor& targets, int count) {
  const Tensor terms = device.allocate(pass.output.rows.size(), pass.output.columns.size());
  return summed(device, mapOf(std::array{pass.output, targets}, {terms, pass.outputGradient},
                              [share = 1.0 / count](auto output, auto target) {
                                const auto residual = output - target;
                                return std::array{share * residual * residual, 2 * share * residual};
                              }));
}

/// The gradient in a score is its probability, less 1 for the true class. Classes that do not exist score −∞.
Loss crossEntropy(TensorDevice& device, const Pass& pass, const Tensor& labels) {
  const int batch = labels.size();
  const Tensor unwanted = device.allocate(batch, 1);
  const Tensor impossible = device.constant(-1e30).spreadOver(labels);
  std::array<Tensor, 1 + mostClasses> inputs{labels};
  std::vector outputs{device.allocate(batch, 1)};
  for (int k = 0; k < mostClasses; ++k) {
    const bool exists = k < pass.output.columns.size();
    inputs[1 + k] = exists ? pass.output.column(k) : impossible;
    outputs.push_back(exists ? pass.outputGradient.column(k) : unwanted);
  }
  return summed(device, mapOf(inputs, outputs, [share = 1.0 / batch](auto label, auto... each) {
                  using std::log;
                  const std::array scores{each...};
                  auto top = scores[0];
                  for (const auto& score : scores) top = larger(top, score);
                  auto total = like(top, 0);
                  for (const auto& score : scores) total = total + exponential(score - top);
                  std::array results{share * log(total), each...};
                  for (int k = 0; k < mostClasses; ++k) {
                    const auto isTrue = isBelow((label - 1.0 * k) * (label - 1.0 * k), like(top, 0.5));
                    results[0] = results[0] + share * isTrue * (top - scores[k]);
                    results[1 + k] = share * (exponential(scores[k] - top) / total - isTrue);
                  }
                  return results;
                }));
}

}  // namespace optlab
