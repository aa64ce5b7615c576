#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace optlab {

/// One instruction of a plan. Sizes and offsets count 32-bit words.
/// A Record is a dispatch that is kept, at the end of routine `first`. A Replay runs that routine `count`
/// times.
struct Command {
  enum class Kind : std::uint8_t { Allocate, Upload, Clear, Dispatch, Download, Record, Replay };

  Kind kind = Kind::Allocate;
  std::vector<int> buffers;  // one, or a dispatch's bindings 1, 2, …
  int first = 0;
  int count = 0;  // of words, or of a dispatch's workgroups
  std::string shader;
  std::vector<std::uint32_t> arguments;  // a dispatch's binding 0
};

constexpr auto namesOf(Command::Kind /*tag*/) {
  return std::to_array<std::string_view>(
      {"allocate", "upload", "clear", "dispatch", "download", "record", "replay"});
}

}  // namespace optlab
