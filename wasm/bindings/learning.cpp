// The module for networks.
#include "bindings/datasets.hpp"
#include "bindings/fused.hpp"
#include "bindings/plan.hpp"
#include "compute/cpu/cpu_tensors.hpp"
#include "compute/gpu/gpu_tensors.hpp"
#include "learning/digit_classifier.hpp"
#include "learning/fixed_batch.hpp"
#include "learning/score_model.hpp"
#include "statistics/polynomial.hpp"

namespace optlab::bindings {
namespace {

using namespace emscripten;

EMSCRIPTEN_DECLARE_VAL_TYPE(Bytes);

void bindDevices() {
  bindPlan();
  register_type<Bytes>("Uint8Array");
  class_<TensorDevice>("TensorDevice");
  class_<CpuTensors<float>, base<TensorDevice>>("CpuDevice").constructor<>();
  class_<CpuTensors<double>, base<TensorDevice>>("PreciseDevice").constructor<>();
  class_<GpuTensors, base<TensorDevice>>("GpuDevice")
      .constructor<>()
      .function("takePlan", &GpuTensors::takePlan)
      .function("host", +[](GpuTensors& device, int id) { return hostView(device.host(id)); });
}

struct ParameterShape {
  std::string name;
  std::vector<int> shape;
};

std::vector<ParameterShape> shapesOf(const Trainer& trainer) {
  std::vector<ParameterShape> shapes;
  for (const NamedTensor& named : trainer.network().namedParameters())
    shapes.push_back({named.name, named.shape});
  return shapes;
}

void bindTrainer() {
  registerEnum<Layer::Kind>();
  OPTLAB_RECORD(TrainingSettings, method, rate, batch, steps, seed);
  OPTLAB_RECORD(Architecture, width, depth, activation);
  OPTLAB_RECORD(ParameterShape, name, shape);
  register_type<std::vector<ParameterShape>>("ParameterShape[]");
  class_<Trainer>("Trainer")
      .function("advance", &Trainer::advance)
      .function("review", &Trainer::review)
      .function("steps", &Trainer::steps)
      .function("ended", &Trainer::ended)
      .function("outcome", &Trainer::outcome)
      .function("lastRowNeeded", &Trainer::lastRowNeeded)
      .function("history", &Trainer::history)
      .function("recentLoss", &Trainer::recentLoss)
      .function("requestCheckpoint", &Trainer::requestCheckpoint)
      .function("resume", &Trainer::resume)
      .function("shapes", &shapesOf)
      .function(
          "parameter",
          +[](const Trainer& trainer, int k) {
            return trainer.device().read(trainer.network().namedParameters()[k].tensor);
          })
      .function(
          "setParameter", +[](Trainer& trainer, int k, const Vector& values) {
            trainer.device().write(trainer.network().namedParameters()[k].tensor, values);
          });
}

template <class Model, class... Arguments>
class_<Model, base<Trainer>> bindModel(const char* name) {
  registerAttempt<Model>(name);
  function((std::string("open") + name).c_str(), +[](TensorDevice& device, Arguments... arguments) {
    return attempt<Model>([&] { return std::make_unique<Model>(device, arguments...); });
  });
  return class_<Model, base<Trainer>>(name);
}

void bindModels() {
  OPTLAB_RECORD(Sample, x, y);
  registerAttempt<Sample>("Sample");
  function(
      "sampleWithNoise",
      +[](const Formula& formula, double from, double to, int count, double noise, std::uint32_t seed) {
        return attempt<Sample>(
            [&] { return withNoise(sampleFunction(formula, from, to, count), noise, seed); });
      });
  bindModel<CurveFit, Vector, Vector, Vector, Architecture, TrainingSettings, bool>("CurveFit")
      .function("requestCurve", &CurveFit::requestCurve)
      .function("curve", &CurveFit::curve)
      .function("units", &CurveFit::units)
      .function("meanSquaredError", &CurveFit::meanSquaredError);

  function("imageOfStrokes", &imageOfStrokes);
  OPTLAB_RECORD(DigitScore, confusion, accuracy);
  bindModel<DigitClassifier, TrainingSettings>("DigitClassifier")
      .function(
          "supply",
          +[](DigitClassifier& model, int firstRow, const Bytes& given) {
            const auto bytes = convertJSArrayToNumberVector<std::uint8_t>(given);
            model.supply(firstRow, bytes);
          })
      .function("requestTest", &DigitClassifier::requestTest)
      .function("trial", &DigitClassifier::trial)
      .function("mistakes", &DigitClassifier::mistakes)
      .function("requestReading", &DigitClassifier::requestReading)
      .function("probabilities", &DigitClassifier::probabilities)
      .function("featureMaps", &DigitClassifier::featureMaps)
      .function("filters", &DigitClassifier::filters);

  OPTLAB_RECORD(NoiseLevels, sigma, largest);
  OPTLAB_RECORD(SamplingSettings, particles, moves, rate, spread);
  function("exactScores", &exactScores);
  function("relativeScoreError", &relativeScoreError);
  bindModel<ScoreModel, Matrix, Matrix, Architecture, NoiseLevels, TrainingSettings, SamplingSettings>(
      "ScoreModel")
      .function("release", &ScoreModel::release)
      .function("move", &ScoreModel::move)
      .function("moves", &ScoreModel::moves)
      .function("level", &ScoreModel::level)
      .function("requestPicture", &ScoreModel::requestPicture)
      .function("learnedScores", &ScoreModel::learnedScores)
      .function("placing", &ScoreModel::placing);
  OPTLAB_RECORD(Placing, samples, nearest, medianDistance, lost);
}

void bindFixedBatch() {
  OPTLAB_RECORD(Shape, height, width, channels);
  OPTLAB_RECORD(Layer, kind, outputs);
  register_type<std::vector<Layer>>("Layer[]");
  register_type<std::vector<Vector>>("number[][]");
  OPTLAB_RECORD(BatchProblem, input, layers, parameters, loss, x, targets, sigma, rate, particles, moveRate);
  class_<FixedBatch>("FixedBatch")
      .constructor(+[](TensorDevice& device, const BatchProblem& problem) {
        return std::make_unique<FixedBatch>(device, problem);
      })
      .function("evaluate", &FixedBatch::evaluate)
      .function("takeAdamSteps", &FixedBatch::takeAdamSteps)
      .function("move", &FixedBatch::move)
      .function("outputs", &FixedBatch::outputs)
      .function("loss", &FixedBatch::loss)
      .function("parameters", &FixedBatch::parameters)
      .function("gradients", &FixedBatch::gradients)
      .function("particles", &FixedBatch::particles);
}

}  // namespace

EMSCRIPTEN_BINDINGS(learning) {
  useFused(fastestTile, "tile");
  OPTLAB_RECORD(Dataset, x, y, truth);
  bindUnits();
  bindDevices();
  bindTrainer();
  bindModels();
  bindFixedBatch();
}

}  // namespace optlab::bindings
