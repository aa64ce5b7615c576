#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace optlab {

enum class Status : std::uint8_t {
  Running,
  Evaluated,
  Optimal,
  Converged,
  StepLimit,
  Stalled,
  Diverged,
  Unbounded,
  NoOptimum,
  Infeasible,
  NodeLimit,
  TimeLimit
};

constexpr auto namesOf(Status /*tag*/) {
  return std::to_array<std::string_view>({"running", "evaluated", "optimal", "converged", "step-limit",
                                          "stalled", "diverged", "unbounded", "no-optimum", "infeasible",
                                          "node-limit", "time-limit"});
}

/// The public name of an enumerator whose type has a `namesOf`.
template <class Enum>
constexpr std::string_view nameOf(Enum value) {
  return namesOf(value)[static_cast<std::size_t>(value)];
}

/// The measurement that decided how a run ended.
struct Evidence {
  std::string quantity;
  double value = 0;
  double threshold = 0;
};

struct Outcome {
  Status status = Status::Running;
  std::string message;
  std::optional<Evidence> evidence;
};

}  // namespace optlab
