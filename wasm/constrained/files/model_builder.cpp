#include "constrained/files/model_builder.hpp"

#include <algorithm>
#include <utility>

#include "constrained/files/lines.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace optlab {
namespace {

/// Terms that cancel, as in 0.1x + 0.2x − 0.3x, leave exactly nothing.
void accumulate(double& total, double value, int line) {
  checkCoefficient(value, line);
  total = std::abs(total + value) > 1e-15 * std::abs(value) ? total + value : 0;
}

}  // namespace

void LinearSum::scale(double factor) {
  for (auto& term : terms) term.second *= factor;
  constant *= factor;
}

void LinearSum::add(const LinearSum& other, double factor) {
  for (const auto& [variable, value] : other.terms) terms.emplace_back(variable, factor * value);
  constant += factor * other.constant;
}

double boundFrom(double written) { return std::abs(written) >= 1e20 ? written * infinity : written; }

void checkCoefficient(double value, int line) {
  if (!(std::abs(value) <= 1e15))
    throw LineError(line, "A coefficient can be at most 1e15. Use larger units.");
}

int ModelBuilder::variable(std::string_view name, int line) {
  const auto [place, isNew] = variables_.try_emplace(name, model_.variableCount());
  if (!isNew) return place->second;
  if (model_.variableCount() == limits::modelVariables)
    throw LineError(line, "A model can have at most " + counted(limits::modelVariables, "variable") + ".");
  gathered_.push_back(0);
  return model_.add(Variable{.name = std::string(name)});
}

int ModelBuilder::findVariable(std::string_view name) const {
  const auto place = variables_.find(name);
  return place == variables_.end() ? -1 : place->second;
}

int ModelBuilder::findRow(std::string_view name) const {
  const auto place = rows_.find(name);
  return place == rows_.end() ? -1 : place->second;
}

int ModelBuilder::addRow(std::string_view name, double lower, double upper, int line) {
  if (model_.rowCount() == limits::modelRows)
    throw LineError(line, "A model can have at most " + counted(limits::modelRows, "row") + ".");
  if (!name.empty() && !rows_.try_emplace(name, model_.rowCount()).second)
    throw LineError(line, "Two rows are called " + inQuotes(name) + ".");
  return model_.add(Row{.name = std::string(name), .lower = boundFrom(lower), .upper = boundFrom(upper)});
}

void ModelBuilder::addRow(std::string_view name, const LinearSum& sum, double lower, double upper, int line) {
  if (std::isnan(lower - sum.constant) || std::isnan(upper - sum.constant))
    throw LineError(line, "Infinity can only stand alone, as a bound.");
  const int row = addRow(name, lower - sum.constant, upper - sum.constant, line);
  for (const auto& [variable, value] : sum.terms) {
    accumulate(gathered_[variable], value, line);
  }
  for (const auto& term : sum.terms) model_.set(row, term.first, std::exchange(gathered_[term.first], 0));
}

void ModelBuilder::setObjective(const LinearSum& sum, int line) {
  checkCoefficient(sum.constant, line);
  model_.constant = sum.constant;
  for (const auto& [variable, value] : sum.terms) {
    accumulate(model_.variables[variable].cost, value, line);
  }
}

LinearModel ModelBuilder::finish() {
  if (model_.variables.empty()) throw InputError("model", "The model has no variables.");
  const auto check = [](const auto& bounded) {
    if (bounded.name.contains("\uFFFD"))  // two such names could have become one
      throw InputError("model", inQuotes(bounded.name) +
                                    " has a character that could not be read. Save the file as UTF-8.");
    if (bounded.lower == infinity || bounded.upper == -infinity)
      throw InputError("model", inQuotes(bounded.name) +
                                    " would have to be infinite. A number from 1e20 up counts as infinity.");
  };
  for (int i = 0; i < model_.rowCount(); ++i) {
    std::string& name = model_.rows[i].name;
    if (!name.empty()) continue;
    for (name = "row" + std::to_string(i + 1); rows_.contains(name);) name += '_';
  }
  std::ranges::for_each(model_.variables, check);
  std::ranges::for_each(model_.rows, check);
  return std::move(model_);
}

}  // namespace optlab
