#include "workbench/statement.hpp"

#include <set>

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
    for (const std::string_view words : {"subject to", "such that", "where ", "s.t.", "s.t ", "st ", "st:"}) {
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

/// Without an equation's number at its end. One in front could as well be a coefficient.
std::string_view withoutNumber(std::string_view statement) {
  const auto isNumbering = [](std::string_view word) {
    const bool isBracketed = word.size() > 2 && word.starts_with('(') && word.ends_with(')');
    return (isBracketed || (word.size() > 1 && word.ends_with('.'))) &&
           std::ranges::all_of(word.substr(isBracketed ? 1 : 0, word.size() - (isBracketed ? 2 : 1)),
                               isDigit);
  };
  if (isNumbering(statement.substr(0, statement.find(' '))))
    throw InputError(
        "model", inQuotes(statement) +
                     ": the number in front could be a label or a coefficient. Write a label with a colon.");
  const std::size_t space = statement.rfind(' ');
  if (space == std::string_view::npos || !statement.ends_with(')') ||
      !isNumbering(statement.substr(space + 1)))
    return statement;
  const std::string_view rest = trimmed(statement.substr(0, space));
  return rest.empty() || std::string_view("+-*/^<>=").contains(rest.back()) ? statement : rest;
}

/// A variable that is tied neither to the objective nor to another variable is a slip, as in x ≥ 0 for x1 and
/// x2.
void refuseStrays(const NonlinearModel& model, const std::vector<std::string>& names) {
  const auto usedIn = [](const Formula& formula) {
    std::set<int> used;
    for (const Term& term : formula.syntax()) {
      if (term.kind == Term::Kind::Variable) used.insert(term.variable);
    }
    return used;
  };
  std::set<int> tied = usedIn(model.formula());
  for (const NonlinearConstraint& each : model.constraints()) {
    if (std::set<int> used = usedIn(each.formula); used.size() > 1) tied.merge(used);
  }
  for (int j = 0; j < std::ssize(names); ++j) {
    if (!tied.contains(j))
      throw InputError(
          "model",
          inQuotes(names[j]) +
              " is not in the objective, and no constraint ties it to another variable. Is it misspelt?");
  }
}

}  // namespace

NamedModel readNonlinear(const std::vector<std::string>& statements) {
  auto [objective, first] = aroundSubjectTo(statements[0]);
  const std::string_view verb = firstWord(objective);
  const bool isMax = isOneOf(verb, {"max", "maximize", "maximise"});
  const bool isCall = verb.size() == 3 && objective.substr(3).starts_with('(') && objective.contains(',');
  if (isCall)
    throw InputError(
        "model", "Put a space after the “min” or “max” that begins the objective, as in “min max(x, y)”.");
  if (isMax || isOneOf(verb, {"min", "minimize", "minimise"})) objective.remove_prefix(verb.size());
  objective = withoutName(withoutLabel(objective));

  std::string constraints(withoutNumber(withoutLabel(first)));
  for (std::size_t k = 1; k < statements.size(); ++k) {
    const auto [before, after] = aroundSubjectTo(statements[k]);
    std::string_view statement = withoutNumber(withoutLabel(before.empty() ? after : statements[k]));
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

  for (std::size_t at = 0; (at = constraints.find(" and ", at)) != std::string::npos;)
    constraints.replace(at, 5, ";");

  const std::vector<std::string> names = variablesIn(std::string(objective) + ';' + constraints, {}, "model");
  if (names.empty()) throw InputError("model", "The problem has no variables.");
  try {
    NamedModel named{{objective, constraints, Variables::named(names), isMax}, names};
    refuseStrays(named.model, names);
    return named;
  } catch (const InputError& error) {
    throw InputError("model",
                     (error.parameter == "formula" ? "In the objective: " : "") + std::string(error.what()));
  }
}

}  // namespace optlab
