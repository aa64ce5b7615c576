#include <numbers>

#include "compute/cpu/cpu_device.hpp"
#include "compute/gpu/gpu_device.hpp"
#include "core/random.hpp"
#include "formula/evaluator.hpp"
#include "formula/formula.hpp"
#include "support.hpp"

namespace optlab::testing {
namespace {

using Words = std::array<std::uint32_t, 2>;

Words scrambled(Words counter, Words key) {
  threefry::scramble(counter[0], counter[1], key[0], key[1]);
  return counter;
}

struct Pairs {
  Eigen::ArrayXd a;
  Eigen::ArrayXd b;
};

Pairs normals(NoiseSource source, int count) {
  std::vector<float> a(count);
  std::vector<float> b(count);
  fillNormal(source, a, b);
  return {Eigen::ArrayXf::Map(a.data(), count).cast<double>(),
          Eigen::ArrayXf::Map(b.data(), count).cast<double>()};
}

}  // namespace

TEST_CASE("Threefry gives Random123's published answers") {
  CHECK(scrambled({0, 0}, {0, 0}) == Words{0x9d1c5ec6, 0x8bd50731});
  CHECK(scrambled({~0U, ~0U}, {~0U, ~0U}) == Words{0xfd36d048, 0x2d17272c});
  CHECK(scrambled({0x243f6a88, 0x85a308d3}, {0x13198a2e, 0x03707344}) == Words{0xba3e4725, 0xf27d669e});
}

TEST_CASE("the fast normals are Box and Muller's") {
  const Pairs fast = normals({.seed = 7, .stream = 2, .step = 5, .first = 11}, 1001);
  for (std::uint32_t i = 0; i < 1001; ++i) {
    const auto [u, v] = scrambled({11 + i, 5}, {7, 2});
    const double radius = std::sqrt(-2 * std::log(((u >> 1U) + 0.5) * 0x1p-31));
    const double angle = static_cast<std::int32_t>(v) * 0x1p-31 * std::numbers::pi;
    checkClose(vector({fast.a[i], fast.b[i]}), radius * vector({std::cos(angle), std::sin(angle)}), 3e-6);
  }
}

TEST_CASE("the noise is normal, and uncorrelated across coordinates, particles, steps and seeds", "[heavy]") {
  constexpr int n = 1'000'000;
  const double error = 4 / std::sqrt(n);  // four standard errors of a quantity with variance 1
  const auto [z, partner] = normals({.seed = 1, .step = 1}, n);
  CHECK(std::abs(z.mean()) < error);
  CHECK(std::abs(z.square().mean() - 1) < error * std::sqrt(2));
  CHECK(std::abs(z.square().square().mean() - 3) < error * std::sqrt(96));
  CHECK(std::abs((z.abs() > 3).cast<double>().mean() - 0.0026998) < error * std::sqrt(0.0027));
  for (const auto& other : {partner, normals({.seed = 1, .step = 1, .first = 1}, n).a,
                            normals({.seed = 1, .step = 2}, n).a, normals({.seed = 2, .step = 1}, n).a}) {
    CHECK(std::abs((z * other).mean()) < error);
    CHECK(std::abs(((z.square() - 1) * (other.square() - 1)).mean()) < error * 2);
  }
}

TEST_CASE("SIMD lanes agree with float64 on values and gradients") {
  Dice dice(7);
  for (int trial = 0; trial < 150; ++trial) {
    const std::string formula = trial == 0 ? "max(x,y) + min(x,0.2)|y| + sign(x)" : dice.smoothFormula(2);
    INFO(formula);
    const Program program = Formula(formula, 2).gradientProgram();
    BlockEvaluator<float> lanes(program);
    Evaluator plain(program);
    for (int i = 0; i < 19; ++i) {
      for (int axis = 0; axis < 2; ++axis) lanes.input(axis)[i] = static_cast<float>(dice.uniform());
    }
    lanes.run(19);
    for (const int i : {0, 7, 18}) {
      plain.run(std::array<double, 2>{lanes.input(0)[i], lanes.input(1)[i]});
      for (int k = 0; k < 3; ++k) checkClose(lanes.output(k)[i], plain.output(k), 2e-5);
    }
  }
}

TEST_CASE("the primitives are right on awkward sizes") {
  for (const int rows : {1, 3, 255, 257, 1000}) {
    CpuDevice device;
    const Table table{.buffer = device.allocate(2 * rows), .rows = rows, .columns = 2};
    for (int i = 0; i < rows; ++i) device.host(table.buffer)[i] = static_cast<float>(i);
    Graph graph;
    const auto in = graph.inputs(2);

    // (i, 0) → (0, i + 1) → (i + 1, 1): outputs that are inputs must not overwrite each other.
    device.map({std::array{in[1], in[0] + 1.0}, 2}, table, {.steps = 2});
    const Buffer sums = device.allocate(2 * Device::partialSums);
    device.sum({in, 2}, table, sums);
    CHECK(device.totals(sums) == std::vector<double>{rows * (rows + 1) / 2.0, 1.0 * rows});

    const Buffer counts = device.allocate(4);
    device.histogram({std::array{in[0] / 100.0, in[1]}, 2}, table, counts, 2);
    const auto count = [&](int cell) { return std::bit_cast<int>(device.host(counts)[cell]); };
    CHECK(std::array{count(0), count(1), count(2), count(3)} ==
          std::array{0, 0, std::min(rows, 99), std::clamp(rows - 99, 0, 100)});
  }
}

TEST_CASE("a long GPU map is cut into dispatches that cover each step once") {
  GpuDevice device;
  const Table table{.buffer = {}, .rows = 1'000'000, .columns = 1};
  device.map(Formula("x/2", 1).valueProgram(), table, {.firstStep = 5, .steps = 100});
  const auto plan = device.takePlan();
  CHECK(plan.size() > 1);
  std::uint32_t next = 5;
  for (const Command& command : plan) {
    CHECK(command.arguments[2] == next);
    next += command.arguments[3];
    CHECK(command.shader == plan[0].shader);
  }
  CHECK(next == 105);
}

}  // namespace optlab::testing
