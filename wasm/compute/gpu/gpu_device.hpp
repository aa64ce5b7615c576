#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compute/device.hpp"

namespace optlab {

/// One instruction of a plan. Sizes and offsets count 32-bit words.
struct Command {
  enum class Kind : std::uint8_t { Allocate, Upload, Clear, Dispatch, Download };

  Kind kind = Kind::Allocate;
  std::vector<int> buffers;  // one, or a dispatch's bindings 1, 2, …
  int first = 0;
  int count = 0;  // of words, or of a dispatch's workgroups
  std::string shader;
  std::vector<std::uint32_t> arguments;  // a dispatch's binding 0
};

constexpr auto namesOf(Command::Kind /*tag*/) {
  return std::to_array<std::string_view>({"allocate", "upload", "clear", "dispatch", "download"});
}

/// Writes down what a GPU should do, for an executor that knows no algorithm to carry out.
class GpuDevice final : public Device {
 public:
  Buffer allocate(int words) override;
  void upload(Buffer buffer) override;
  void download(Buffer buffer, int first, int count) override;
  void map(const Program& rule, Table table, Sweep sweep) override;
  void sum(const Program& terms, Table table, Buffer sums) override;
  void histogram(const Program& position, Table table, Buffer counts, int side) override;

  /// The commands since the last call.
  std::vector<Command> takePlan() { return std::exchange(plan_, {}); }

 private:
  std::vector<Command> plan_;
};

}  // namespace optlab
