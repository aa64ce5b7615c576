#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace optlab {

/// The variables of formulas that declare none, with b2 before b10. A word that is only other variables run
/// together, as in xy, is their product. Those of `known` that are used come in the result as well.
/// Throws for a word that could be read in two ways.
std::vector<std::string> variablesIn(std::string_view formulas, const std::vector<std::string>& known,
                                     const std::string& parameter);

}  // namespace optlab
