#include "compute/cpu/cpu_device.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/lanes.hpp"
#include "core/random.hpp"
#include "formula/evaluator.hpp"

namespace optlab {
namespace {

/// Walks down a table in blocks of rows, with a program ready to run on each.
class BlockCursor {
 public:
  BlockCursor(const Program& program, Table table, std::span<float> data)
      : evaluator(program), table_(table), data_(data) {}

  bool next() {
    first += count;
    count = std::min(BlockEvaluator<float>::blockSize, table_.rows - first);
    return count > 0;
  }

  void run() {
    for (int c = 0; c < table_.columns; ++c) std::copy_n(column(c), count, evaluator.input(c).begin());
    evaluator.run(count);
  }

  void storeOutputs() {
    for (int c = 0; c < table_.columns; ++c) std::copy_n(evaluator.output(c).begin(), count, column(c));
  }

  float* column(std::size_t number) { return &data_[number * table_.rows + first]; }

  BlockEvaluator<float> evaluator;
  std::size_t first = 0;
  std::size_t count = 0;

 private:
  Table table_;
  std::span<float> data_;
};

double sumOf(std::span<const float> values) {
  Lanes lanes(0);
  std::size_t i = 0;
  for (; i + Lanes::size <= values.size(); i += Lanes::size) lanes += Lanes::load_unaligned(&values[i]);
  return std::accumulate(values.begin() + static_cast<std::ptrdiff_t>(i), values.end(),
                         double{xsimd::reduce_add(lanes)});
}

/// All steps for one block before the next, while it is in the cache.
void sweepOver(BlockCursor& block, std::uint32_t pairs, int columns, Sweep sweep) {
  for (block.first = block.count = 0; block.next();) {
    const auto first = static_cast<std::uint32_t>(block.first);
    const std::uint32_t firstStep =
        sweep.firstStep + (sweep.clock ? static_cast<std::uint32_t>(*block.column(*sweep.clock)) : 0);
    for (std::uint32_t step = firstStep; step < firstStep + sweep.steps; ++step) {
      for (std::uint32_t pair = 0; pair < pairs; ++pair) {
        const std::size_t input = columns + 2 * pair;
        fillNormal({.seed = sweep.seed, .stream = pair, .step = step, .first = first},
                   block.evaluator.input(input).first(block.count),
                   block.evaluator.input(input + 1).first(block.count));
      }
      block.run();
      block.storeOutputs();
    }
  }
}

}  // namespace

void CpuDevice::map(const Program& rule, Table table, Sweep sweep) {
  BlockCursor block(rule, table, host(table.buffer));
  sweepOver(block, (rule.inputCount - table.columns) / 2, table.columns, sweep);
}

int CpuDevice::compile(const Circuit& circuit) {
  auto& tasks = circuits_.emplace_back();
  for (const Stage& stage : circuit.stages) {
    if (const auto* sum = std::get_if<PairSum>(&stage)) {
      tasks.emplace_back([this, sum = *sum, own = circuit.tables[sum->own.table],
                          others = circuit.tables[sum->others.table]] { pairSum(sum, own, others); });
      continue;
    }
    const auto& [rule, number] = std::get<RowMap>(stage);
    const Table table = circuit.tables[number];
    tasks.emplace_back([block = BlockCursor(rule, table, host(table.buffer)),
                        pairs = (rule.inputCount - table.columns) / 2, table,
                        sweep = circuit.sweep]() mutable { sweepOver(block, pairs, table.columns, sweep); });
  }
  return static_cast<int>(circuits_.size()) - 1;
}

void CpuDevice::run(int circuit, int times) {
  for (int time = 0; time < times; ++time) {
    for (const auto& task : circuits_[circuit]) task();
  }
}

void CpuDevice::pairSum(const PairSum& sum, Table own, Table others) {
  constexpr int width = Lanes::size;
  const auto columnOf = [this](Table table, std::size_t number) {
    return &host(table.buffer)[number * table.rows];
  };
  // Rows go in and out through these, so that the last few need no other code.
  const std::size_t inputs = sum.own.columns.size();
  std::vector<std::array<float, width>> lanes(inputs + sum.sums.size());
  std::vector<float*> places;
  places.reserve(lanes.size() + sum.others.columns.size());
  for (auto& each : lanes) places.push_back(each.data());
  for (const int column : sum.others.columns) places.push_back(columnOf(others, column));

  const int rows = std::min(own.rows, sum.own.mostRows);
  for (int first = 0; first < rows; first += width) {
    const int count = std::min(width, rows - first);
    for (std::size_t k = 0; k < inputs; ++k)
      std::copy_n(columnOf(own, sum.own.columns[k]) + first, count, places[k]);
    sum.rule.kernel(places.data(), &places[lanes.size()], std::min(others.rows, sum.others.mostRows),
                    &places[inputs]);
    for (std::size_t k = 0; k < sum.sums.size(); ++k)
      std::copy_n(places[inputs + k], count, columnOf(own, sum.sums[k]) + first);
  }
}

void CpuDevice::sum(const Program& terms, Table table, Buffer sums) {
  std::vector<double> total(terms.outputs.size());
  BlockCursor block(terms, table, host(table.buffer));
  for (int input = table.columns; input < terms.inputCount; ++input) {
    std::ranges::fill(block.evaluator.input(input),
                      host(table.buffer)[static_cast<std::size_t>(input - table.columns) * table.rows]);
  }
  while (block.next()) {
    block.run();
    for (std::size_t k = 0; k < total.size(); ++k)
      total[k] += sumOf(block.evaluator.output(k).first(block.count));
  }
  for (std::size_t k = 0; k < total.size(); ++k) {
    const auto partials = host(sums).subspan(k * partialSums);
    partials[0] = static_cast<float>(total[k]);
    partials[1] = static_cast<float>(total[k] - partials[0]);
  }
}

void CpuDevice::histogram(const Program& position, Table table, Buffer counts, int side) {
  const auto cells = host(counts);
  std::ranges::fill(cells, 0.0F);
  const auto limit = static_cast<float>(side);
  for (BlockCursor block(position, table, host(table.buffer)); block.next();) {
    block.run();
    const auto across = block.evaluator.output(0);
    const auto down = block.evaluator.output(1);
    for (std::size_t i = 0; i < block.count; ++i) {
      const bool inside = across[i] >= 0 && across[i] < limit && down[i] >= 0 && down[i] < limit;
      if (!inside) continue;
      float& cell = cells[static_cast<int>(down[i]) * side + static_cast<int>(across[i])];
      cell = std::bit_cast<float>(std::bit_cast<std::uint32_t>(cell) + 1);
    }
  }
}

}  // namespace optlab
