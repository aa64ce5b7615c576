#include "compute/gpu/gpu_device.hpp"

#include <algorithm>

#include "compute/gpu/table_shaders.hpp"

namespace optlab {
namespace {

/// Of one step. A few rows cannot fill a GPU, and take as long as some thousands.
double operationsOf(const Program& rule, Table table) {
  constexpr int noiseCost = 80;
  return std::max(table.rows, 8192) * static_cast<double>(rule.nodes.size() + noiseCost);
}

/// The map after a sum, if it can be part of the sum's dispatch.
const Program* mapWithin(const PairSum& sum, const Circuit& circuit, std::size_t next) {
  const auto* map = next < circuit.stages.size() ? std::get_if<RowMap>(&circuit.stages[next]) : nullptr;
  const bool fits = map != nullptr && map->table == sum.own.table && map->table != sum.others.table &&
                    sum.own.mostRows >= circuit.tables[map->table].rows;
  return fits ? &map->rule : nullptr;
}

}  // namespace

Buffer GpuDevice::allocate(int words) {
  const Buffer buffer = Device::allocate(words);
  plan_.add({.kind = Command::Kind::Allocate, .buffers = {buffer.id}, .count = words});
  return buffer;
}

void GpuDevice::upload(Buffer buffer) {
  plan_.add({.kind = Command::Kind::Upload,
             .buffers = {buffer.id},
             .count = static_cast<int>(host(buffer).size())});
}

void GpuDevice::download(Buffer buffer, int first, int count) {
  plan_.add({.kind = Command::Kind::Download, .buffers = {buffer.id}, .first = first, .count = count});
}

void GpuDevice::map(const Program& rule, Table table, Sweep sweep) {
  const auto batch = static_cast<std::uint32_t>(Plan::repeatsInSubmit(operationsOf(rule, table)));
  for (const std::uint32_t end = sweep.firstStep + sweep.steps; sweep.firstStep < end;
       sweep.firstStep += batch) {
    sweep.steps = std::min(batch, end - sweep.firstStep);
    plan_.add(mapDispatch(rule, table, sweep));
  }
}

int GpuDevice::compile(const Circuit& circuit) {
  std::vector<Command> dispatches;
  double operations = 0;
  for (std::size_t k = 0; k < circuit.stages.size(); ++k) {
    if (const auto* sum = std::get_if<PairSum>(&circuit.stages[k])) {
      const auto [own, others] = std::pair(circuit.tables[sum->own.table], circuit.tables[sum->others.table]);
      const Program* then = mapWithin(*sum, circuit, k + 1);
      if (then != nullptr) ++k;
      dispatches.push_back(pairDispatch(*sum, own, others, then, circuit.sweep));
      operations += static_cast<double>(sum->rule.program.nodes.size()) *
                    std::min(own.rows, sum->own.mostRows) * std::min(others.rows, sum->others.mostRows);
    } else {
      const auto& [rule, table] = std::get<RowMap>(circuit.stages[k]);
      dispatches.push_back(mapDispatch(rule, circuit.tables[table], circuit.sweep));
      operations += operationsOf(rule, circuit.tables[table]);
    }
  }
  return plan_.record(std::move(dispatches), operations);
}

void GpuDevice::run(int circuit, int times) { plan_.replay(circuit, times); }

void GpuDevice::sum(const Program& terms, Table table, Buffer sums) {
  plan_.add(sumDispatch(terms, table, sums));
}

void GpuDevice::histogram(const Program& position, Table table, Buffer counts, int side) {
  plan_.add({.kind = Command::Kind::Clear, .buffers = {counts.id}});
  plan_.add(histogramDispatch(position, table, counts, side));
}

}  // namespace optlab
