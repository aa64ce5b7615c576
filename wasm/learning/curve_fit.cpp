#include "learning/curve_fit.hpp"

namespace optlab {

CurveFit::CurveFit(TensorDevice& device, const Vector& x, const Vector& y, const Vector& grid,
                   Architecture architecture, const TrainingSettings& settings, bool hasZeroBiases)
    : Trainer(device, {}, perceptron(architecture.width, architecture.depth, 1, architecture.activation),
              settings, static_cast<int>(x.size())),
      y_(y),
      viewing_(network_.pass(static_cast<int>(x.size() + grid.size()), false)),
      view_(device.compile(viewing_.forward)) {
  network_.initialise(settings.seed, hasZeroBiases);
  device.write(viewing_.input, (Vector(viewing_.input.size()) << x, grid).finished());
  const Tensor responses = device.allocate(static_cast<int>(y.size()), 1);
  device.write(responses, y);
  const Tensor targets = device.allocate(settings.batch, 1);
  begin({gather(viewing_.input, training_.input), gather(responses, targets)},
        squaredError(device, training_, targets, settings.batch));
}

void CurveFit::requestCurve() {
  device_.run(view_, 1);
  device_.download(viewing_.output);
  device_.download(hidden());
}

double CurveFit::meanSquaredError() const {
  return (device_.read(viewing_.output).head(y_.size()) - y_).array().square().mean();
}

Matrix CurveFit::units(int count) const {
  const int width = hidden().columns.size();
  const auto places = static_cast<int>(viewing_.output.size() - y_.size());
  const Tensor shown{
      hidden().offset + static_cast<int>(y_.size()) * width, {places, width}, {std::min(count, width), 1}};
  return device_.read(shown).reshaped(shown.columns.size(), places);
}

}  // namespace optlab
