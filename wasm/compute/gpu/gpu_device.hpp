#pragma once

#include <vector>

#include "compute/device.hpp"
#include "compute/gpu/plan.hpp"

namespace optlab {

/// Writes down what a GPU should do, for an executor that knows no algorithm to carry out.
class GpuDevice final : public Device {
 public:
  Buffer allocate(int words) override;
  void upload(Buffer buffer) override;
  void download(Buffer buffer, int first, int count) override;
  void map(const Program& rule, Table table, Sweep sweep) override;
  int compile(const Circuit& circuit) override;
  void run(int circuit, int times) override;
  void sum(const Program& terms, Table table, Buffer sums) override;
  void histogram(const Program& position, Table table, Buffer counts, int side) override;

  /// The commands since the last call.
  std::vector<Command> takePlan() { return plan_.take(); }

 private:
  Plan plan_;
};

}  // namespace optlab
