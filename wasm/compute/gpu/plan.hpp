#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace optlab {

/// One instruction of a plan. Sizes and offsets count 32-bit words.
/// A Record is a dispatch that is kept, at the end of routine `first`. A Replay runs that routine `count`
/// times, in one submit.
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

/// The commands that an executor has yet to be given.
class Plan {
 public:
  /// How often work of this many operations may be repeated at once.
  static int repeatsInSubmit(double operations);

  void add(Command command) { commands_.push_back(std::move(command)); }
  /// Keeps some dispatches as a routine, and gives its number.
  int record(std::vector<Command> dispatches, double operations);
  void replay(int routine, int times);
  std::vector<Command> take() { return std::exchange(commands_, {}); }

 private:
  std::vector<Command> commands_;
  std::vector<int> repeats_;  // of each routine, in a submit
};

}  // namespace optlab
