#include "learning/fixed_batch.hpp"

#include "learning/score_model.hpp"

namespace optlab {

FixedBatch::FixedBatch(TensorDevice& device, const BatchProblem& problem)
    : device_(device),
      network_(device, problem.input, problem.layers),
      pass_(network_.pass(static_cast<int>(problem.x.size()) / problem.input.size(), true)),
      moving_(network_.pass(std::max(1, static_cast<int>(problem.particles.size()) / problem.input.size()),
                            false)) {
  const int batch = pass_.input.rows.size();
  const auto [height, width, channels] = problem.input;
  for (std::size_t k = 0; k < problem.parameters.size(); ++k)
    device.write(network_.namedParameters()[k].tensor, problem.parameters[k]);
  const auto holding = [&](const Vector& values) {
    const Tensor tensor = device.allocate(batch, static_cast<int>(values.size()) / batch);
    device.write(tensor, values);
    return tensor;
  };
  device.write(
      {pass_.input.offset, pass_.input.rows, {{channels, 1}, {height, width * channels}, {width, channels}}},
      problem.x);

  Routine routine;
  const Tensor targets = holding(problem.targets);
  const bool isDenoising = problem.loss == "denoising";
  if (isDenoising) {
    const Tensor sigma = device.constant(problem.sigma);
    routine.emplace_back(
        corruption(pass_, holding(problem.x), holding(problem.targets), sigma, targets, false));
    kicks_ = device.allocate(moving_.input.rows.size(), channels);
    device.write(moving_.input, problem.particles);
    moving_.forward.emplace_back(langevinMove(moving_, kicks_, sigma, {problem.sigma}, problem.moveRate));
    move_ = device.compile(moving_.forward);
  }
  loss_ = problem.loss == "cross_entropy"
              ? crossEntropy(device, pass_, targets)
              : squaredError(device, pass_, targets, isDenoising ? batch : targets.size());
  for (const Routine* part : {&pass_.forward, &loss_.operations, &pass_.backward})
    routine.append_range(*part);
  evaluate_ = device.compile(routine);
  routine.append_range(Optimiser(device, network_, "adam", problem.rate).update);
  step_ = device.compile(routine);
}

void FixedBatch::evaluate() {
  device_.run(evaluate_, 1);
  for (const Tensor& each : {pass_.output, loss_.value, network_.gradients()}) device_.download(each);
}

void FixedBatch::takeAdamSteps(int count) {
  device_.run(step_, count);
  device_.download(network_.parameters());
}

void FixedBatch::move(const Vector& noise) {
  device_.write(kicks_, noise);
  device_.run(move_, 1);
  device_.download(moving_.input);
}

std::vector<Vector> FixedBatch::readNamed(int shift) const {
  std::vector<Vector> values;
  for (const NamedTensor& named : network_.namedParameters())
    values.push_back(device_.read(named.tensor.shifted(shift)));
  return values;
}

}  // namespace optlab
