#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "constrained/model.hpp"

namespace optlab {

enum class ModelFormat : std::uint8_t { Textbook, CplexLp, Mps };

constexpr auto namesOf(ModelFormat /*tag*/) {
  return std::to_array<std::string_view>({"textbook", "cplex-lp", "mps"});
}

/// Told from the text itself, by the section headings that only one format has.
ModelFormat formatOf(std::string_view text);

/// Each throws an InputError that names the line at fault. docs/models.md has the grammars.
LinearModel readModel(std::string_view text, ModelFormat format);
inline LinearModel readModel(std::string_view text) { return readModel(text, formatOf(text)); }
LinearModel readTextbook(std::string_view text);
LinearModel readCplexLp(std::string_view text);
LinearModel readMps(std::string_view text);

}  // namespace optlab
