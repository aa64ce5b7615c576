#pragma once

#include "compute/tensor_device.hpp"

namespace optlab {

/// Floats go by SIMD. Doubles go by plain loops, and are for checking.
template <class Scalar>
class CpuTensors final : public HostMemory<Scalar> {
 public:
  int compile(const Routine& routine) override;
  void run(int routine, int times) override;

 private:
  using Task = std::function<void(Scalar* memory)>;

  Task taskOf(const Product& product);
  Task taskOf(const Map& map);
  Task taskOf(const Noise& noise);
  Task taskOf(const RowCopy& copy);

  std::vector<std::vector<Task>> routines_;
};

}  // namespace optlab
