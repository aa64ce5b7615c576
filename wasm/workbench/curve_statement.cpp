#include "workbench/curve_statement.hpp"

#include "constrained/files/lines.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "formula/names.hpp"
#include "formula/plain_text.hpp"

namespace optlab {
namespace {

using Names = std::vector<std::string>;

[[noreturn]] void fail(const std::string& reason) { throw InputError("model", reason); }

std::size_t placeOf(const Names& names, const std::string& name) {
  return std::ranges::find(names, name) - names.begin();
}

std::string lowered(std::string name) {
  for (char& c : name) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return name;
}

/// As it would be in a statement, where β₁ has become β1.
std::string plainly(const std::string& name) { return std::string(trimmed(PlainText(name).bytes)); }

/// A formula knows a column by the letters and digits of its name. Where no column is called y or x, those
/// stand for the target and the first feature.
struct Glossary {
  explicit Glossary(const NamedColumns& table) {
    for (std::size_t j = 0; j < table.names.size(); ++j) {
      std::string name = plainly(table.names[j]);
      const bool isWord = leadingWord(name) == name;
      std::erase_if(name, [=](char c) { return isWord ? c == '_' : !isLetter(c) && !isDigit(c); });
      add(name.empty() || isDigit(name[0]) ? "c" + name : name, j);
    }
    own = names;
    add("y", table.names.size() - 1);
    if (table.names.size() > 1) add("x", 0);
  }

  void add(const std::string& name, std::size_t column) {
    names.push_back(name);
    columns.push_back(column);
  }

  bool has(const std::string& name) const { return placeOf(names, name) < names.size(); }

  std::size_t columnOf(const std::string& name) const {
    if (std::ranges::count(own, name) > 1)
      fail(inQuotes(name) + " could be either of two columns. Rename one.");
    return columns[placeOf(names, name)];
  }

  Names names;
  Names own;
  std::vector<std::size_t> columns;
};

Formula formulaOf(const std::string& side, const Names& names) {
  try {
    return {side, Variables::named(names), "model"};
  } catch (const InputError& error) {
    fail(inQuotes(trimmed(side)) + ": " + error.what());
  }
}

}  // namespace

NamedCurve readCurve(std::string statement, const NamedColumns& table) {
  if (table.names.empty()) throw InputError("table", "A curve fit needs a table. Open one, or paste it.");
  const Glossary glossary(table);
  const std::string hint = " The columns are " + listed(glossary.own) + ".";
  for (std::size_t j = 0; j < table.names.size();
       ++j) {  // a name as the table spells it, such as Sepal.Length
    const std::string name = plainly(table.names[j]);
    if (name == glossary.own[j] || name.size() < 3 || leadingWord(name).empty() ||
        name.find_first_of("+*/^~-") != std::string::npos)
      continue;
    for (std::size_t at = 0; (at = statement.find(name, at)) != std::string::npos;
         at += glossary.own[j].size())
      statement.replace(at, name.size(), glossary.own[j]);
  }
  const std::string left = statement.substr(0, statement.find('~'));
  const std::string right = statement.substr(left.size() + 1);
  const Names responses = variablesIn(left, glossary.names, "model");
  if (responses.empty()) fail("Name the column to predict before the ~." + hint);
  for (const std::string& name : responses) {
    if (!glossary.has(name)) fail(inQuotes(name) + " is not a column." + hint);
  }
  Names names = variablesIn(right, glossary.names, "model");
  const auto isParameter = [&](const std::string& name) { return !glossary.has(name); };
  const Names inputs(std::ranges::stable_partition(names, isParameter).begin(), names.end());
  const Names parameters(names.begin(), names.end() - std::ssize(inputs));
  for (const std::string& name : parameters) {
    for (std::size_t j = 0; j < glossary.own.size(); ++j) {
      const std::string& column = glossary.own[j];
      const bool isTwin =
          isAscii(name[0]) ? lowered(name) == lowered(column) : plainly(table.names[j]).contains(name);
      if (isTwin && !std::ranges::contains(inputs, column) && !std::ranges::contains(responses, column))
        fail(inQuotes(name) + " would be a parameter, but is nearly the column " + inQuotes(table.names[j]) +
             ". Write that as " + column + ", or rename the parameter.");
    }
  }
  const Formula formula = formulaOf(right, names);
  if (inputs.empty()) fail("No column comes after the ~." + hint);
  if (parameters.empty()) fail("There is nothing to fit. Write the parameters out, as in “y ~ a + b*x”.");
  if (std::ssize(parameters) > limits::curveParameters)
    fail("A curve can have at most " + counted(limits::curveParameters, "parameter") + ".");

  Names used = inputs;
  used.append_range(responses);
  Matrix all(table.columns[0].size(), used.size());
  Names meanings;
  for (Index j = 0; j < all.cols(); ++j) {
    const std::size_t column = glossary.columnOf(used[j]);
    if (!table.faults[column].empty()) throw InputError("table", table.faults[column]);
    all.col(j) = table.columns[column];
    meanings.push_back(used[j] +
                       (used[j] == table.names[column] ? "" : " for " + inQuotes(table.names[column])));
  }
  std::vector<int> rows;
  for (int i = 0; i < all.rows(); ++i) {
    if (all.row(i).allFinite()) rows.push_back(i);
  }
  const auto count = static_cast<int>(rows.size());
  if (rows.size() < parameters.size())
    throw InputError("table", counted(count, "row") + " without gaps cannot settle " +
                                  counted(static_cast<int>(parameters.size()), "parameter") + ".");
  const Matrix kept = all(rows, Eigen::placeholders::all);
  const Vector y =
      outputsOnRows(formulaOf(left, responses).valueProgram(), {}, kept.rightCols(std::ssize(responses)));
  if (!(y.array().abs() < 1e140).all())
    fail(inQuotes(trimmed(left)) + " is not a finite number on every row.");
  const std::string gaps =
      count < all.rows() ? ", leaving out " + text(static_cast<double>(all.rows() - count), 9) + " with gaps"
                         : "";
  return {{formula, kept.leftCols(std::ssize(inputs)), y},
          names,
          std::string(trimmed(left)),
          "It fits " + listed(parameters) + " to " + counted(count, "row") + gaps + ". The columns are " +
              listed(meanings) + "."};
}

}  // namespace optlab
