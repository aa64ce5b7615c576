#pragma once

#include "compute/device.hpp"

namespace optlab {

/// Works in the host's own memory, on SIMD lanes.
class CpuDevice final : public Device {
 public:
  void upload(Buffer /*buffer*/) override {}
  void download(Buffer /*buffer*/, int /*first*/, int /*count*/) override {}
  void map(const Program& rule, Table table, Sweep sweep) override;
  int compile(const Circuit& circuit) override;
  void run(int circuit, int times) override;
  void sum(const Program& terms, Table table, Buffer sums) override;
  void histogram(const Program& position, Table table, Buffer counts, int side) override;

 private:
  void pairSum(const PairSum& sum, Table own, Table others);

  std::vector<std::vector<std::function<void()>>> circuits_;
};

}  // namespace optlab
