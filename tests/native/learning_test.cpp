#include <catch2/generators/catch_generators.hpp>

#include "compute/cpu/cpu_tensors.hpp"
#include "core/lanes.hpp"
#include "learning/curve_fit.hpp"
#include "learning/factorization.hpp"
#include "learning/fixed_batch.hpp"
#include "learning/score_model.hpp"
#include "reference.hpp"

namespace optlab::testing {
namespace {

void flattenInto(const Json& nested, std::vector<double>& values) {
  if (!nested.is_array()) return values.push_back(nested);
  for (const Json& part : nested) flattenInto(part, values);
}

Vector flat(const Json& nested) {
  std::vector<double> values;
  flattenInto(nested, values);
  return toVector(values);
}

std::vector<Vector> tensorsOf(const Json& layers) {
  std::vector<Vector> tensors;
  for (const Json& layer : layers)
    tensors.insert(tensors.end(), {flat(layer["weight"]), flat(layer["bias"])});
  return tensors;
}

void checkAllClose(const std::vector<Vector>& got, const std::vector<Vector>& expected, double tolerance) {
  REQUIRE(got.size() == expected.size());
  for (std::size_t k = 0; k < got.size(); ++k) checkClose(got[k], expected[k], tolerance);
}

BatchProblem problemOf(const Json& input) {
  const Json& first = input["x"][0];
  const auto sizeOf = [](const Json& list) { return static_cast<int>(list.size()); };
  BatchProblem problem{.input = first[0].is_array()
                                    ? Shape{sizeOf(first[0]), sizeOf(first[0][0]), sizeOf(first)}
                                    : Shape{.channels = sizeOf(first)},
                       .parameters = tensorsOf(input["parameters"]),
                       .loss = input["loss"],
                       .x = flat(input["x"]),
                       .targets = flat(input.value("y", input.value("labels", input.value("noise", Json())))),
                       .sigma = input.value("sigma", 0.0),
                       .rate = input["rate"]};
  const auto names = namesOf(Layer::Kind{});
  auto weights = input["parameters"].begin();
  for (const std::string name : input["layers"]) {
    const auto kind = static_cast<Layer::Kind>(std::ranges::find(names, name) - names.begin());
    problem.layers.push_back({kind, name == "linear" || name == "conv" ? sizeOf((*weights++)["bias"]) : 0});
  }
  if (input.contains("sampler")) {
    problem.particles = flat(input["sampler"]["particles"]);
    problem.moveRate = input["sampler"]["rate"];
  }
  return problem;
}

template <class Scalar>
void checkNetworks(double leastTolerance) {
  forEachCase("networks", 5, [&](const Case& item) {
    const auto& [input, expected, given] = item;
    const double tolerance = std::max(given, leastTolerance);
    CpuTensors<Scalar> device;
    FixedBatch batch(device, problemOf(input));
    batch.evaluate();
    checkClose(batch.outputs(), flat(expected["outputs"]), tolerance);
    checkClose(batch.loss(), expected["loss"], tolerance);
    checkAllClose(batch.gradients(), tensorsOf(expected["gradients"]), tolerance);
    if (input.contains("sampler")) {
      for (const Json& noise : input["sampler"]["noise"]) batch.move(flat(noise));
      checkClose(batch.particles(), flat(expected["samples"]), tolerance);
    }
    batch.takeAdamSteps(input["steps"]);
    batch.evaluate();
    checkAllClose(batch.parameters(), tensorsOf(expected["trained"]), tolerance);
    checkClose(batch.loss(), expected["trained_loss"], tolerance);
    return true;
  });
}

std::vector<Rating> ratingsAt(const Json& ratings, const Json& rows) {
  std::vector<Rating> chosen;
  for (const std::size_t row : rows) chosen.push_back({ratings[row][0], ratings[row][1], ratings[row][2]});
  return chosen;
}

/// A row for each user, each item and the mean.
Matrix stackedModel(const Json& model) {
  const auto [p, q] = std::pair(toMatrix(model["P"]), toMatrix(model["Q"]));
  Matrix all(p.rows() + q.rows() + 1, p.cols() + 1);
  all << p, toVector(model["user_bias"]), q, toVector(model["item_bias"]), Matrix::Zero(1, p.cols()),
      model["global_bias"].get<double>();
  return all;
}

}  // namespace

TEST_CASE("networks.json, in doubles and on SIMD floats") {
  checkNetworks<double>(0);
  checkNetworks<float>(1e-5);
}

TEST_CASE("matrix_factorization.json") {
  forEachCase("matrix_factorization", 5, [](const Case& item) {
    const Json& input = item.input;
    const Json& start = input.value("model", input);
    const auto [p, q] = std::pair(toMatrix(start["P"]), toMatrix(start["Q"]));
    Factorization<double> model(p, q, 0, input["kind"] != "sgd");
    if (input["kind"] == "sgd") {
      model.descend(ratingsAt(input["ratings"], input["order"]), input["rate"], input["penalty"],
                    input["update"] == "sequential");
      item.check(model.users().leftCols(p.cols()), "P");
      item.check(model.items().leftCols(p.cols()), "Q");
      std::vector<Rating> all;
      for (const Json& row : input["ratings"]) all.push_back({row[0], row[1], row[2]});
      item.check(model.rootMeanSquaredError(all), "rmse");
      return true;
    }
    const Matrix first = stackedModel(start);
    model.assign(first.topRows(p.rows()), first.middleRows(p.rows(), q.rows()), start["global_bias"]);
    for (const Json& batch : input["batches"]) {
      const double loss =
          model.accumulateGradient(ratingsAt(input["ratings"], batch)) + model.penaltyTerm(input["penalty"]);
      if (&batch == &input["batches"][0]) {
        item.check(loss, "loss");
        checkClose(model.gradient(input["penalty"]), stackedModel(item.expected["gradients"]),
                   item.tolerance);
      }
      model.adamStep(input["rate"], input["penalty"]);
    }
    Matrix trained(first.rows(), first.cols());
    trained << model.users(), model.items(), Matrix::Zero(1, p.cols()), model.mean();
    checkClose(trained, stackedModel(item.expected["trained"]), item.tolerance);
    return true;
  });
}

TEST_CASE("the SIMD product is Eigen's, at any shape and either way round") {
  Dice dice(5);
  for (int trial = 0; trial < 60; ++trial) {
    const auto side = [&](int large) { return 1 + dice.below(dice.below(3) == 0 ? large : 20); };
    const std::array sides{side(300), side(600), side(70)};
    const auto [m, depth, n] = sides;
    CAPTURE(sides);
    CpuTensors<float> device;
    const auto holding = [&](const Matrix& values) {
      const auto [rows, columns] = std::pair<int, int>(values.rows(), values.cols());
      const Tensor tensor =
          dice.below(2) == 0 ? device.allocate(rows, columns) : device.allocate(columns, rows).transposed();
      device.write(tensor, values.transpose().reshaped());
      return tensor;
    };
    const Matrix a = dice.matrix(m, depth);
    const Matrix b = dice.matrix(depth, n);
    const Matrix bias = dice.matrix(1, n);
    const Product product{holding(a), holding(b), device.allocate(m, n), holding(bias),
                          device.allocate(1, n)};
    device.run(device.compile({product}), 2);
    checkClose(device.read(product.result), ((a * b).rowwise() + bias.row(0)).transpose().reshaped(), 2e-5);
    checkClose(device.read(product.columnSums.value_or(Tensor{})), b.colwise().sum().transpose(), 2e-5);
  }
}

TEST_CASE("backpropagation agrees with differences, through every kind of layer") {
  using enum Layer::Kind;
  const auto activation = GENERATE(Relu, Silu, Tanh);
  Dice dice(6);
  BatchProblem problem{
      .input = {11, 10, 2},
      .layers =
          {{Convolution, 3}, {activation}, {Convolution, 2}, {MaxPool}, {activation}, {Flatten}, {Linear, 5}},
      .loss = "cross_entropy",
      .x = dice.matrix(440, 1),
      .targets = vector({4, 0})};
  for (const int size : {54, 3, 54, 2, 90, 5}) problem.parameters.emplace_back(0.4 * dice.matrix(size, 1));
  const auto evaluated = [](const BatchProblem& given) {
    CpuTensors<double> device;
    FixedBatch batch(device, given);
    batch.evaluate();
    return std::pair(batch.loss(), batch.gradients());
  };
  const std::vector<Vector> gradients = evaluated(problem).second;
  for (std::size_t k = 0; k < gradients.size(); ++k) {
    const Vector direction = dice.matrix(gradients[k].size(), 1);
    const auto lossAt = [&](double distance) {
      BatchProblem moved = problem;
      moved.parameters[k] += distance * direction;
      return evaluated(moved).first;
    };
    checkClose(gradients[k].dot(direction), (lossAt(1e-6) - lossAt(-1e-6)) / 2e-6, 1e-7);
  }
}

TEST_CASE("training does not depend on its slices, and resumes from a checkpoint") {
  const std::string method = GENERATE("gd", "momentum", "nesterov", "adagrad", "rmsprop", "adam");
  const Vector x = Vector::LinSpaced(23, -2, 2);
  std::array<CpuTensors<float>, 3> devices;
  const auto fitOn = [&](TensorDevice& device) {
    return CurveFit(device, x, x.array().sin(), x, {9, 2, Layer::Kind::Tanh}, {method, 0.01, 5, 600, 3},
                    false);
  };
  const auto train = [](CurveFit& fit, int slice, int until) {
    while (fit.steps() < until) {
      fit.advance(std::min(slice, until - fit.steps()));
      fit.review();
    }
    fit.requestCurve();
  };
  auto [whole, lost, resumed] = std::array{fitOn(devices[0]), fitOn(devices[1]), fitOn(devices[2])};
  train(whole, 1000, 600);
  train(lost, 7, 301);
  lost.requestCheckpoint();
  lost.review();
  resumed.resume(lost);
  train(resumed, 13, 600);
  CHECK(resumed.curve() == whole.curve());
  CHECK(whole.meanSquaredError() < 0.05);
}

TEST_CASE("the exact score is the gradient of the log density") {
  const Matrix data = (Matrix(2, 2) << -1, 0, 1, 0).finished();
  const Matrix scores = exactScores(data, (Matrix(2, 2) << 0.3, 0.5, 40, 0).finished(), 0.5);
  checkClose(scores.leftCols(2), (Matrix(2, 2) << 4 * (std::tanh(1.2) - 0.3), -2, -156, 0).finished(), 1e-12);
}

TEST_CASE("the SIMD power of two is good to float accuracy") {
  for (int k = -6000; k <= 6000; k += 7) {
    const float x = 0.01F * static_cast<float>(k);
    checkClose(powerOfTwo(Lanes(x)).get(0) / std::exp2(double{x}), 1, 3e-7);
  }
}

}  // namespace optlab::testing
