#include "learning/score_model.hpp"

#include "compute/elementwise.hpp"
#include "core/draws.hpp"
#include "inference/langevin.hpp"

namespace optlab {
namespace {

enum Stream : std::uint8_t { Corrupting = 1, Levels, Moving, Releasing };

/// The inputs of a pass that are the point itself.
Tensor pointsOf(const Pass& pass) { return {pass.input.offset, pass.input.rows, pass.output.columns}; }

Tensor withEvenSize(TensorDevice& device, int rows, int columns) {
  return device.allocate(1, (rows * columns + 1) / 2 * 2);
}

Matrix asRows(const Vector& values, Index columns) {
  return values.reshaped(columns, values.size() / columns).transpose();
}

}  // namespace

Map corruption(const Pass& pass, const Tensor& clean, const Tensor& noise, const Tensor& sigmas,
               const Tensor& targets, bool isAnnealed) {
  return mapOf(
      std::array{clean, noise, sigmas.spreadOver(clean)}, {pointsOf(pass), targets},
      [=](auto x, auto z, auto sigma) { return std::array{x + sigma * z, isAnnealed ? -z : -z / sigma}; });
}

Map langevinMove(const Pass& pass, const Tensor& noise, const Tensor& sigmas, NoiseLevels levels,
                 double rate) {
  const Tensor x = pointsOf(pass);
  return mapOf(std::array{x, pass.output, noise, sigmas.spreadOver(x)}, {x},
               [=](auto point, auto output, auto z, auto sigma) {
                 // In units of σ / sigma, every level takes the same step.
                 const auto unit = sigma / levels.sigma;
                 const auto slope = levels.isAnnealed() ? -output / levels.sigma : -output;
                 return std::array{point + unit * langevinMove(like(point, 0), slope, z, rate)};
               });
}

ScoreModel::ScoreModel(TensorDevice& device, const Matrix& data, const Matrix& grid,
                       Architecture architecture, NoiseLevels levels, const TrainingSettings& training,
                       SamplingSettings sampling)
    : Trainer(device, {.channels = static_cast<int>(data.cols()) + (levels.isAnnealed() ? 1 : 0)},
              perceptron(architecture.width, architecture.depth, static_cast<int>(data.cols()),
                         architecture.activation),
              training, static_cast<int>(data.rows())),
      data_(data),
      levels_(levels),
      sampling_(sampling),
      moving_(network_.pass(sampling.particles, false)),
      moveCounter_(device.allocate(1, 1)) {
  const auto dimension = static_cast<int>(data.cols());
  const double span = levels.isAnnealed() ? std::log(levels.largest / levels.sigma) : 0;
  network_.initialise(training.seed);

  const Tensor table = device.allocate(static_cast<int>(data.rows()), dimension);
  device.write(table, data.transpose().reshaped());
  const auto [clean, targets] =
      std::pair(device.allocate(training.batch, dimension), device.allocate(training.batch, dimension));
  const Tensor noise = withEvenSize(device, training.batch, dimension);
  Routine loading{gather(table, clean), Noise{noise, counter_, training.seed, Corrupting}};
  Tensor sigmas = device.constant(levels.sigma);
  if (levels.isAnnealed()) {
    // For two normals, exp(−(a² + b²)/2) is uniform. So log σ is too.
    const Tensor pairs = device.allocate(2 * training.batch, 1);
    const Tensor first = pairs.reshaped(training.batch, 1);
    sigmas = device.allocate(training.batch, 1);
    loading.append_range(
        Routine{Noise{pairs, counter_, training.seed, Levels},
                mapOf(std::array{first, first.shifted(training.batch)}, {sigmas}, [=](auto a, auto b) {
                  return std::array{levels.sigma * exponential(span * exponential(-0.5 * (a * a + b * b)))};
                })});
  }
  loading.emplace_back(corruption(training_, clean, noise.reshaped(training.batch, dimension), sigmas,
                                  targets, levels.isAnnealed()));
  conditionOn(loading, training_, sigmas);
  begin(loading, squaredError(device, training_, targets, training.batch));

  // The counter runs on through every release, and the level falls evenly on a log scale within each.
  const Tensor level = device.constant(levels.sigma);
  const Tensor kicks = withEvenSize(device, sampling.particles, dimension);
  Routine move{Noise{kicks, moveCounter_, training.seed, Moving}};
  movesLeft_ = device.allocate(1, 1);
  move.emplace_back(mapOf(std::array{movesLeft_}, {level, movesLeft_}, [=](auto left) {
    return std::array{levels.sigma * exponential(span / std::max(sampling.moves, 1) * left), left - 1.0};
  }));
  conditionOn(move, moving_, level);
  move.append_range(moving_.forward);
  move.append_range(Routine{
      langevinMove(moving_, kicks.reshaped(sampling.particles, dimension), level, levels, sampling.rate),
      increment(moveCounter_)});
  move_ = device.compile(move);

  if (grid.rows() > 0) {
    const Pass& pass = viewing_.emplace(network_.pass(static_cast<int>(grid.rows()), false));
    device.write(pointsOf(pass), grid.transpose().reshaped());
    Routine view;
    conditionOn(view, pass, device.constant(levels.sigma));
    view.append_range(pass.forward);
    view_ = device.compile(view);
  }
  release();
}

void ScoreModel::conditionOn(Routine& routine, const Pass& pass, const Tensor& sigmas) const {
  if (!levels_.isAnnealed()) return;
  const Tensor last = pass.input.column(static_cast<int>(data_.cols()));
  routine.emplace_back(mapOf(std::array{sigmas.spreadOver(last)}, {last}, [](auto sigma) {
    using std::log;
    return std::array{log(sigma)};
  }));
}

void ScoreModel::release() {
  const Tensor points = pointsOf(moving_);
  const double spread = levels_.isAnnealed() ? std::max(sampling_.spread, levels_.largest) : sampling_.spread;
  device_.write(points, spread * Draws(settings_.seed, Releasing + 200 + releases_++).normal(points.size()));
  device_.write(movesLeft_, Vector::Constant(1, sampling_.moves));
  moves_ = 0;
}

void ScoreModel::move(int count) {
  count = std::min(count, sampling_.moves - moves_);
  device_.run(move_, count);
  moves_ += count;
}

double ScoreModel::level() const {
  return levels_.isAnnealed() ? levels_.largest * std::pow(levels_.sigma / levels_.largest,
                                                           moves_ / std::max(1.0, 1.0 * sampling_.moves))
                              : levels_.sigma;
}

void ScoreModel::requestPicture() {
  device_.download(moving_.input);
  if (!viewing_) return;
  device_.run(view_, 1);
  device_.download(viewing_->output);
}

Matrix ScoreModel::particles() const { return asRows(device_.read(pointsOf(moving_)), data_.cols()); }

Matrix ScoreModel::learnedScores() const {
  return viewing_ ? Matrix(asRows(device_.read(viewing_->output), data_.cols()) /
                           (levels_.isAnnealed() ? levels_.sigma : 1))
                  : Matrix();
}

}  // namespace optlab
