#pragma once

#include "compute/gpu/plan.hpp"
#include "compute/tensor_device.hpp"

namespace optlab {

/// Writes down what a GPU should do. Buffer 0 is the floats, and buffer 1 the bytes.
class GpuTensors final : public HostMemory<float> {
 public:
  int compile(const Routine& routine) override;
  void run(int routine, int times) override;
  void download(const Tensor& tensor) override;

  std::span<float> host(int buffer);
  /// The commands since the last call.
  std::vector<Command> takePlan();

 private:
  void upload(const Tensor& tensor) override;
  void uploadBytes(int offset, int count) override;

  Plan plan_;
  bool isAllocated_ = false;
};

}  // namespace optlab
