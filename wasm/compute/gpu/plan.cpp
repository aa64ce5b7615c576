#include "compute/gpu/plan.hpp"

#include <algorithm>

namespace optlab {
namespace {

// Some milliseconds on a laptop's GPU. The page cannot draw during a submit, and the system resets a GPU that
// is busy for seconds.
constexpr double submitOperations = 3e9;
// A dispatch takes as long as this many, even if it does nothing.
constexpr double dispatchOperations = 1e7;

}  // namespace

int Plan::repeatsInSubmit(double operations) {
  return static_cast<int>(std::max(1.0, submitOperations / operations));
}

int Plan::record(std::vector<Command> dispatches, double operations) {
  const auto routine = static_cast<int>(repeats_.size());
  repeats_.push_back(
      repeatsInSubmit(operations + dispatchOperations * static_cast<double>(dispatches.size())));
  for (Command& command : dispatches) {
    command.kind = Command::Kind::Record;
    command.first = routine;
    add(std::move(command));
  }
  return routine;
}

void Plan::replay(int routine, int times) {
  for (; times > 0; times -= repeats_[routine])
    add({.kind = Command::Kind::Replay, .first = routine, .count = std::min(times, repeats_[routine])});
}

}  // namespace optlab
