#include "workbench/statement.hpp"

#include "constrained/files/lines.hpp"
#include "core/text.hpp"
#include "formula/names.hpp"
#include "formula/plain_text.hpp"

namespace optlab {
namespace {

std::string_view firstWord(std::string_view text) { return text.substr(0, text.find_first_of(" \t:(,")); }

/// What comes before “subject to”, and what comes after.
std::pair<std::string_view, std::string_view> aroundSubjectTo(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    for (const std::string_view words : {"subject to", "such that", "s.t.", "s.t ", "st ", "st:"}) {
      if ((at == 0 || text[at - 1] == ' ') && isOneOf(text.substr(at, words.size()), {words}))
        return {text.substr(0, at), trimmed(text.substr(at + words.size()))};
    }
  }
  return {text, {}};
}

std::string_view withoutLabel(std::string_view text) { return trimmed(text.substr(text.find(':') + 1)); }

/// Without “f =” or “f(x, y) =”, whose letters are not variables.
std::string_view withoutName(std::string_view objective) {
  const std::size_t equals = objective.find('=');
  const bool isName = objective.substr(0, equals).find_first_of("+-*/^<>") == std::string_view::npos;
  return isName ? objective.substr(equals + 1) : objective;
}

}  // namespace

NamedModel readNonlinear(const std::vector<std::string>& statements) {
  auto [objective, first] = aroundSubjectTo(statements[0]);
  const std::string_view verb = firstWord(objective);
  const bool isMax = isOneOf(verb, {"max", "maximize", "maximise"});
  const bool isCall = verb.size() == 3 && objective.substr(3).starts_with('(') &&
                      objective.find(',') != std::string_view::npos;
  if (isCall)
    throw InputError(
        "model", "Put a space after the “min” or “max” that begins the objective, as in “min max(x, y)”.");
  if (isMax || isOneOf(verb, {"min", "minimize", "minimise"})) objective.remove_prefix(verb.size());
  objective = withoutName(withoutLabel(objective));

  std::string constraints(withoutLabel(first));
  for (std::size_t k = 1; k < statements.size(); ++k) {
    const auto [before, after] = aroundSubjectTo(statements[k]);
    std::string_view statement = withoutLabel(before.empty() ? after : statements[k]);
    if (statement.ends_with(',')) statement.remove_suffix(1);
    const auto declares = [&](std::initializer_list<std::string_view> words) {
      return isOneOf(firstWord(statement), words) ||
             isOneOf(statement.substr(statement.find_last_of(" \t") + 1), words);
    };
    if (declares({"int", "integer", "integers", "bin", "binary"}))
      throw InputError("model",
                       inQuotes(statement) + ": whole numbers can be asked for only where all is linear.");
    if (!declares({"free"}) || statement.find_first_of("<>=") != std::string_view::npos)
      (constraints += ';') += statement;
  }

  const std::vector<std::string> names = variablesIn(std::string(objective) + ';' + constraints, {}, "model");
  if (names.empty()) throw InputError("model", "The problem has no variables.");
  try {
    return {{objective, constraints, Variables::named(names), isMax}, names};
  } catch (const InputError& error) {
    throw InputError("model",
                     (error.parameter == "formula" ? "In the objective: " : "") + std::string(error.what()));
  }
}

}  // namespace optlab
