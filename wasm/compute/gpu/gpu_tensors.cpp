#include "compute/gpu/gpu_tensors.hpp"

#include <algorithm>

#include "compute/gpu/tensor_shaders.hpp"

namespace optlab {
namespace {

/// From a tensor's first word to its last. Its strides are not negative.
Command transferOf(Command::Kind kind, const Tensor& tensor) {
  int count = 1;
  for (const Axis& axis : {tensor.rows, tensor.columns}) {
    for (const auto& [size, stride] : axis.dimensions) count += (size - 1) * stride;
  }
  return {.kind = kind, .buffers = {0}, .first = tensor.offset, .count = count};
}

}  // namespace

int GpuTensors::compile(const Routine& routine) {
  std::vector<Command> dispatches;
  double operations = 0;  // the products' are nearly all
  for (const Operation& operation : routine) {
    std::ranges::move(dispatchesOf(operation, *this), std::back_inserter(dispatches));
    if (const auto* product = std::get_if<Product>(&operation))
      operations += 2.0 * product->a.size() * product->b.columns.size();
  }
  return plan_.record(std::move(dispatches), operations);
}

void GpuTensors::run(int routine, int times) { plan_.replay(routine, times); }

void GpuTensors::download(const Tensor& tensor) { plan_.add(transferOf(Command::Kind::Download, tensor)); }

void GpuTensors::upload(const Tensor& tensor) { plan_.add(transferOf(Command::Kind::Upload, tensor)); }

void GpuTensors::uploadBytes(int offset, int count) {
  plan_.add({.kind = Command::Kind::Upload,
             .buffers = {1},
             .first = offset / 4,
             .count = (offset + count + 3) / 4 - offset / 4});
}

std::span<float> GpuTensors::host(int buffer) {
  return buffer == 0 ? std::span(memory_)
                     : std::span(reinterpret_cast<float*>(bytes_.data()), bytes_.size() / 4);
}

std::vector<Command> GpuTensors::takePlan() {
  std::vector<Command> commands = plan_.take();
  for (int buffer = 0; buffer < 2 && !isAllocated_; ++buffer)
    commands.insert(commands.begin(), {.kind = Command::Kind::Allocate,
                                       .buffers = {buffer},
                                       .count = std::max(1, static_cast<int>(host(buffer).size()))});
  isAllocated_ = true;
  return commands;
}

}  // namespace optlab
