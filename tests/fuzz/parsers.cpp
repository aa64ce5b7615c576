// libFuzzer's entry to the readers of typed text. OPTLAB_PARSER names one. All that it may do with bad input
// is to throw an InputError.
#include <cstdlib>

#include "calculus/convexity_rules.hpp"
#include "constrained/files/read_model.hpp"
#include "core/input_error.hpp"
#include "formula/python.hpp"
#include "workbench/statement.hpp"

namespace optlab {
namespace {

void useFormula(const Formula& formula, const std::vector<std::string>& names) {
  const std::string markup = formula.mathML();
  if (std::ranges::count(markup, '<') != std::ranges::count(markup, '>')) std::abort();
  toPython(formula.syntax(), names);
  bendOf(formula);
  FormulaProblem problem(formula);
  const Vector point = Vector::Constant(formula.dimension(), 0.7);
  problem.at(point);
  problem.hessian(point);
  problem.hasKinkAt(point);
}

void useModel(const LinearModel& model) {
  for (const auto& [row, column, value] : model.coefficients) {
    if (row < 0 || row >= model.rowCount() || column < 0 || column >= model.variableCount() || value == 0 ||
        !std::isfinite(value))
      std::abort();
  }
  for (const Variable& each : model.variables) {
    if (!std::isfinite(each.cost) || std::isnan(each.lower) || std::isnan(each.upper)) std::abort();
  }
  for (const Row& each : model.rows) {
    if (std::isnan(each.lower) || std::isnan(each.upper)) std::abort();
  }
  if (!std::isfinite(model.constant)) std::abort();
}

void read(std::string_view parser, std::string_view text) {
  if (parser == "formula") {
    useFormula({text, 2}, {"x", "y"});
  } else if (parser == "problem") {
    const std::size_t cut = std::min(text.find(';'), text.size());
    const auto [model, names] =
        readNonlinear({std::string(text.substr(0, cut)), std::string(text.substr(cut))});
    useFormula(model.formula(), names);
  } else {
    formatOf(text);
    useModel(readModel(text, parser == "mps"  ? ModelFormat::Mps
                             : parser == "lp" ? ModelFormat::CplexLp
                                              : ModelFormat::Textbook));
  }
}

}  // namespace
}  // namespace optlab

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const char* const parser = std::getenv("OPTLAB_PARSER");
  try {
    optlab::read(parser == nullptr ? "formula" : parser, {data, size});
  } catch (const optlab::InputError&) {
    return 0;
  }
  return 0;
}
