#include "workbench/job.hpp"

#include "constrained/files/lines.hpp"
#include "constrained/files/read_model.hpp"
#include "core/text.hpp"
#include "formula/plain_text.hpp"

namespace optlab {
namespace {

/// One to a line or between semicolons, without comments. A line that ends in + or − goes on.
std::vector<std::string> statementsIn(std::string_view text) {
  std::vector<std::string> statements;
  bool goesOn = false;
  for (Lines lines(text); lines.next();) {
    const std::string plain =
        PlainText(lines.text().substr(0, std::min(lines.text().find('#'), lines.text().find("//")))).bytes +
        ';';
    for (std::size_t from = 0, to = 0; (to = plain.find(';', from)) != std::string::npos; from = to + 1) {
      const std::string_view statement = trimmed(std::string_view(plain).substr(from, to - from));
      if (statement.empty()) continue;
      (goesOn ? statements.back() : statements.emplace_back()) += statement;
      goesOn = statement.ends_with('+') || statement.ends_with('-');
    }
  }
  return statements;
}

}  // namespace

std::unique_ptr<Job> openJob(const std::string& text, const NamedColumns& table,
                             const JobSettings& settings) {
  if (text.size() > 10 * static_cast<std::size_t>(limits::formulaLength) ||
      formatOf(text) != ModelFormat::Textbook)
    return linearJob(text, settings);
  std::vector<std::string> statements = statementsIn(text);
  if (statements.empty())
    throw InputError("model", "Type a problem, as in “min (x - 1)^2 + y^2” or “y ~ a + b*x”.");
  // With a table, a lone equation is a curve too.
  const bool isEquation = statements.size() == 1 && std::ranges::count(statements[0], '=') == 1 &&
                          statements[0].find_first_of("<>~") == std::string::npos &&
                          !isOneOf(statements[0].substr(0, statements[0].find(' ')),
                                   {"min", "max", "minimize", "maximize", "minimise", "maximise"});
  if (isEquation && !table.names.empty()) std::ranges::replace(statements[0], '=', '~');
  if (statements[0].contains('~')) {
    if (statements.size() > 1)
      throw InputError("model",
                       inQuotes(statements[1]) + ": a curve fit is one statement, with no constraints.");
    return curveJob(statements[0], table, settings);
  }
  try {
    return linearJob(text, settings);
  } catch (const InputError& refusal) {
    // What is refused for another reason, such as a misspelt name, must not be solved with other signs.
    const bool isNonlinear = std::string_view(refusal.what()).contains("not linear");
    const bool looksNonlinear = std::ranges::any_of(
        statements, [](const std::string& each) { return each.find_first_of("^|") != std::string::npos; });
    const bool isBare = statements.size() == 1 && statements[0].find_first_of("<>") == std::string::npos;
    if (!isNonlinear && !looksNonlinear && !isBare) throw;
  }
  return nonlinearJob(statements, settings);
}

}  // namespace optlab
