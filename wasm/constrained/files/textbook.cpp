// Models as a textbook writes them.
#include <algorithm>
#include <array>
#include <deque>
#include <numeric>
#include <utility>

#include "constrained/files/algebra.hpp"
#include "constrained/files/lines.hpp"
#include "constrained/files/read_model.hpp"
#include "core/text.hpp"
#include "formula/plain_text.hpp"

namespace optlab {
namespace {

using Words = std::span<const Word>;

bool isDeclaring(const Word& word) {
  return word.isName() &&
         isOneOf(word.text, {"free", "unrestricted", "urs", "int", "integer", "integers", "bin", "binary"});
}

/// A comment starts with #, // or /*, or with ! at the start of its line.
std::string_view withoutComment(std::string_view line) {
  const auto isSlash = [&](std::size_t at) {
    return at < line.size() && line[at] == '/' && !line.substr(at).starts_with("//") &&
           !line.substr(at).starts_with("/*");
  };
  std::size_t at = findEither(line, '#', '/');
  while (isSlash(at)) at += 1 + findEither(line.substr(at + 1), '#', '/');
  const bool isUnfinished = line.substr(at).starts_with("/*") && !trimmed(line).ends_with("*/");
  return line.starts_with('!') ? "" : isUnfinished ? line : line.substr(0, at);
}

bool isSpacedFrom(const Word& before, const Word& after) { return before.text.end() != after.text.begin(); }

/// Takes "(labour)" or "(1)" off the end of a constraint, and gives the words inside.
std::string_view takeTrailingLabel(Words& words) {
  std::size_t open = words.size() - 1;
  if (!words.back().is(')') || !std::ranges::any_of(words, &Word::isRelation)) return {};
  while (open > 0 && (words[open - 1].isName() || words[open - 1].kind == Word::Kind::Number)) --open;
  if (open < 2 || open + 1 == words.size() || !words[open - 1].is('(')) return {};
  const Word& before = words[open - 2];
  if (before.kind == Word::Kind::Mark || before.isRelation() || !isSpacedFrom(before, words[open - 1]))
    return {};
  const std::string_view label(words[open].text.begin(), words[words.size() - 2].text.end());
  words = words.first(open - 1);
  return label;
}

/// "(1) x + y <= 4" and "1. x + y <= 4" could have a label or a coefficient.
void refuseLeadingNumber(Words words) {
  const bool isBracketed = words.size() > 3 && words[0].is('(') && words[1].kind == Word::Kind::Number &&
                           words[2].is(')') && isSpacedFrom(words[2], words[3]);
  const bool isDotted = words.size() > 1 && words[0].kind == Word::Kind::Number &&
                        words[0].text.ends_with('.') && isSpacedFrom(words[0], words[1]);
  if ((isBracketed && !words[3].is('*')) || isDotted)
    throw LineError(words[0].line,
                    "The number in front could be a label or a coefficient. Write a label with a colon, as "
                    "in “1: x + y <= 4”.");
}

/// The same but for capitals and underscores.
std::string looseName(std::string name) {
  std::erase(name, '_');
  for (char& c : name) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return name;
}

Words withoutSubjectTo(Words words) {
  std::size_t count = 0;
  if (words.size() > 1 && isOneOf(words[0].text, {"subject", "such"}) &&
      isOneOf(words[1].text, {"to", "that"})) {
    count = 2;
  } else if (!words.empty() && isOneOf(words[0].text, {"s.t.", "s.t"})) {
    count = 1;
  } else if (!words.empty() && isOneOf(words[0].text, {"st"})) {
    count = words.size() == 1 || words[1].isName() || words[1].kind == Word::Kind::Number || words[1].is(':')
                ? 1
                : 0;
  }
  return words.subspan(count > 0 && count < words.size() && words[count].is(':') ? count + 1 : count);
}

class TextbookReader {
 public:
  LinearModel read(std::string_view text) {
    std::vector<Word> words;
    for (Lines lines(text); lines.next();) {
      std::string_view line = withoutComment(lines.text());
      if (!isAscii(static_cast<char>(std::accumulate(line.begin(), line.end(), 0, std::bit_or<>()))))
        line = respelled_.emplace_back(PlainText(line).bytes);
      splitIntoWords(line, lines.number(), false, words);
      if (!words.empty() && (words.back().is('+') || words.back().is('-'))) continue;  // it goes on
      readStatements(words);
      words.clear();
    }
    readStatements(words);
    if (trimmed(text).empty()) throw InputError("model", "The model is empty.");
    if (!hasObjective_) throw InputError("model", "Begin with the objective, as in “max 3x + 2y”.");
    checkNames();
    checkNewcomers();
    settleSigns();
    return builder_.finish();
  }

 private:
  /// What has been said of a variable's sign.
  struct Sign {
    bool hasLower = false;
    bool mayBeNegative = false;
    int firstLine = 0;
  };

  void readStatements(Words words) {
    while (!words.empty()) {
      const std::size_t length =
          std::ranges::find_if(words, [](const Word& word) { return word.is(';') || word.text == "and"; }) -
          words.begin();
      Words statement = withoutSubjectTo(words.first(length));
      if (!statement.empty() && (statement.back().is(',') || statement.back().is('.')))
        statement = statement.first(statement.size() - 1);
      if (!statement.empty()) readStatement(statement);
      words = words.subspan(std::min(length + 1, words.size()));
    }
  }

  void readStatement(Words words) {
    const bool compares = std::ranges::any_of(words, &Word::isRelation);
    const std::size_t known = builder_.model().variables.size();
    const bool isMax = isOneOf(words[0].text, {"max", "maximize", "maximise"});
    const bool isMin = isOneOf(words[0].text, {"min", "minimize", "minimise"});
    if ((isMax || isMin) && !(hasObjective_ && compares)) {
      if (hasObjective_) throw LineError(words[0].line, "A model has only one objective.");
      builder_.model().maximise = isMax;
      awaitsObjective_ = hasObjective_ = true;
      words = words.subspan(words.size() > 1 && words[1].is(':') ? 2 : 1);
    }
    if (words.empty()) return;
    if (awaitsObjective_) {
      readObjective(words);
    } else if (!compares && (std::ranges::any_of(words, isDeclaring) || words.back().is('}'))) {
      readDeclaration(words);
    } else {
      const bool endsDeclaring = words.size() > 2 && isDeclaring(words.back());  // x, y >= 0, integer
      latest_.clear();
      readConstraint(words.first(words.size() - (!endsDeclaring                    ? 0
                                                 : words[words.size() - 2].is(',') ? 2
                                                                                   : 1)));
      if (endsDeclaring) readDeclaration(words.last(1));
      noteNewVariables(words, known);
    }
    for (const Word& word : words) {
      if (word.kind == Word::Kind::Number && findEither(word.text, 'e', 'E') < word.text.size())
        withExponents_.push_back(word);
    }
    signs_.resize(builder_.model().variables.size(), {.firstLine = words[0].line});
  }

  void readObjective(Words words) {
    const auto isSubjectTo = [](const Word& word) { return isOneOf(word.text, {"subject", "s.t.", "s.t"}); };
    const Words rest(std::ranges::find_if(words, isSubjectTo), words.end());
    words = words.first(words.size() - rest.size());
    const bool isNamed = words.size() > 2 && words[0].isName() && words[1].text == "=";
    AlgebraReader reader(words.subspan(isNamed ? 2 : 0), builder_, false);
    const std::string_view label = reader.label();
    objectiveName_ = isNamed ? words[0].text : label;
    builder_.setObjective(reader.sum(), reader.line());
    reader.expectEnd();
    awaitsObjective_ = false;
    if (const Words first = withoutSubjectTo(rest); !first.empty()) readConstraint(first);
  }

  void readDeclaration(Words words) {
    std::vector<int> named;
    const bool isZeroOrOne = words.size() > 6 && words.last(5)[0].is('{') && words.last(5)[1].text == "0" &&
                             words.last(5)[3].text == "1";
    if (isZeroOrOne) words = words.first(words.size() - 5);
    for (const Word& word : words) {
      if (word.is(',') || word.is(':') || isDeclaring(word) ||
          isOneOf(word.text, {"is", "are", "in", "sign", "∈"}))
        continue;
      if (!word.isName()) throw LineError(word.line, inQuotes(word.text) + " is not a variable.");
      named.push_back(builder_.variable(word.text, word.line));
      if (std::cmp_greater_equal(named.back(), signs_.size())) onlyDeclared_.push_back(word);
    }
    if (named.empty()) named = latest_;
    if (named.empty())
      throw LineError(words[0].line, "Say which variables, as in “" + std::string(words[0].text) + " x, y”.");
    signs_.resize(builder_.model().variables.size());
    for (const int j : isZeroOrOne ? named : std::vector<int>()) {
      builder_.model().variables[j].isInteger = true;
      bound(j, 0, 1, true);
    }
    for (const Word& word : words) {
      if (!isDeclaring(word)) continue;
      const bool isFree = isOneOf(word.text, {"free", "unrestricted", "urs"});
      for (const int j : named) {
        signs_[j].mayBeNegative |= isFree;
        builder_.model().variables[j].isInteger |= !isFree;
        if (isOneOf(word.text, {"bin", "binary"})) bound(j, 0, 1, true);
      }
    }
  }

  /// "x, y >= 0" is a constraint for each.
  void readConstraint(Words words) {
    std::size_t last = 0;
    while (last + 2 < words.size() && words[last].isName() && words[last + 1].is(',')) last += 2;
    if (last == 0) return readComparison(words);
    std::vector<Word> single(words.begin() + static_cast<std::ptrdiff_t>(last), words.end());
    const auto isPlain = [](const Word& word) { return !word.isName(); };
    if (!words[last].isName() || !std::ranges::all_of(Words(single).subspan(1), isPlain) ||
        single.size() < 3 || !single[1].isRelation())
      throw LineError(words[0].line,
                      "A list of variables can only be compared with a number, as in x, y >= 0.");
    for (std::size_t i = 0; i <= last; i += 2) {
      single[0] = words[i];
      readComparison(single);
    }
  }

  /// A bound that concerns a variable's sign, or has both ends, is not a row.
  void readComparison(Words words) {
    refuseLeadingNumber(words);
    const std::string_view label = takeTrailingLabel(words);
    AlgebraReader reader(words, builder_, false);
    Comparison read = reader.comparison();
    const bool isNumbered = !label.empty() && isDigit(label[0]);
    if (read.name.empty() && !isNumbered) read.name = label;
    if (read.isLoneVariable) {
      const int j = read.sum.terms[0].first;
      latest_.push_back(j);
      signs_.resize(builder_.model().variables.size(), {.firstLine = words[0].line});

      const bool isSign =
          (read.hasLower && read.lower <= 0) || read.upper == 0 || (read.hasLower && read.hasUpper);
      if (read.name.empty() && isSign && !read.isEquation) {
        signs_[j].mayBeNegative = true;
        return bound(j, boundFrom(read.lower), boundFrom(read.upper), read.hasLower);
      }
      signs_[j].mayBeNegative |= read.upper < 0 || (read.hasLower && read.lower < 0);
    }
    builder_.addRow(read.name, read.sum, read.lower, read.upper, words[0].line);
  }

  /// A variable that is not in the objective may be a unit or a slip, if it comes nowhere else.
  void noteNewVariables(Words words, std::size_t known) {
    if (builder_.model().variables.size() == known) return;
    for (const Word& word : words) {
      if (!word.isName() || std::cmp_less(builder_.findVariable(word.text), known)) continue;
      const bool couldBeUnit =
          &word == &words.back() && words.size() > 3 && words[words.size() - 3].isRelation() &&
          isSpacedFrom(words[words.size() - 2], word) && std::ranges::none_of(word.text, isDigit);
      newcomers_.emplace_back(word, couldBeUnit);
    }
  }

  void checkNewcomers() {
    const LinearModel& model = builder_.model();
    if (const int j = builder_.findVariable(objectiveName_); j >= 0 && model.variables[j].cost == 0)
      throw LineError(signs_[j].firstLine,
                      inQuotes(objectiveName_) +
                          " is the objective's name, not a variable. Write the objective out here.");
    if (newcomers_.empty()) return;
    std::vector<int> uses(model.variables.size());
    for (const Coefficient& entry : model.coefficients) ++uses[entry.column];
    std::unordered_map<std::string, std::string_view> costed;
    for (const Variable& variable : model.variables) {
      if (variable.cost != 0) costed[looseName(variable.name)] = variable.name;
    }
    for (const auto& [word, couldBeUnit] : newcomers_) {
      const int j = builder_.findVariable(word.text);
      const Variable& variable = model.variables[j];
      if (uses[j] > 1 || variable.cost != 0 || variable.isInteger || variable.upper < infinity) continue;
      if (const auto twin = costed.find(looseName(variable.name)); twin != costed.end())
        throw LineError(word.line, inQuotes(word.text) +
                                       " comes only here, and is not the same variable as " +
                                       inQuotes(twin->second) + ". Is it misspelt?");
      if (couldBeUnit)
        throw LineError(
            word.line,
            inQuotes(word.text) + " comes only here. If it is a unit, leave it out, or put it after a #.");
    }
  }

  void bound(int j, double lower, double upper, bool hasLower) {
    Variable& variable = builder_.model().variables[j];
    variable.upper = std::min(variable.upper, upper);
    if (hasLower) variable.lower = signs_[j].hasLower ? std::max(variable.lower, lower) : lower;
    signs_[j].hasLower |= hasLower;
  }

  void settleSigns() {
    for (std::size_t j = 0; j < signs_.size(); ++j) {
      if (signs_[j].mayBeNegative && !signs_[j].hasLower) builder_.model().variables[j].lower = -infinity;
    }
  }

  /// As xy, lwh and lnx do. The letters x, y and z are taken for variables even where they never come alone.
  bool readsAsFormula(std::string_view name) const {
    const auto isFactor = [&](std::string_view part) {
      return isOneOf(part, {"x", "y", "z"}) || builder_.findVariable(part) >= 0;
    };
    const auto areFactors = [&](std::string_view letters) {
      return std::ranges::all_of(letters, [&](const char& c) { return isFactor({&c, 1}); });
    };
    if (name.size() < 2 || name.size() > 8) return false;
    if (name.size() <= 4 && areFactors(name)) return true;
    for (std::size_t cut = 1; cut < std::min<std::size_t>(name.size(), 4); ++cut) {
      if (isLetter(name[cut]) && builder_.findVariable(name.substr(0, cut)) >= 0 &&
          builder_.findVariable(name.substr(cut)) >= 0)
        return true;
    }
    return name != "cost" &&
           std::ranges::any_of(std::array<std::string_view, 6>{"ln", "log", "exp", "sqrt", "sin", "cos"},
                               [&](std::string_view call) {
                                 const std::size_t at = name.find(call);
                                 return at <= 1 && areFactors(name.substr(0, at)) &&
                                        isFactor(name.substr(at + call.size()));
                               });
  }

  /// Refuses what could be read in two ways, and what is surely a slip.
  void checkNames() {
    const LinearModel& model = builder_.model();
    for (const Word& word : withExponents_) {
      const std::string_view tail = word.text.substr(word.text.find_first_of("eE"));
      const std::string_view name = tail.substr(0, tail.find_first_of("+-"));
      if (builder_.findVariable(name) >= 0)
        throw LineError(word.line, inQuotes(word.text) + " could be a number or a multiple of " +
                                       std::string(name) +
                                       ". Put a space before the variable, or write the number in full.");
    }
    for (int j = 0; j < model.variableCount(); ++j) {
      const std::string_view name = model.variables[j].name;
      if (readsAsFormula(name))
        throw LineError(signs_[j].firstLine, inQuotes(name) +
                                                 " reads as a product or a function of variables, which is "
                                                 "not linear. If it is a variable, rename it.");
    }
    if (onlyDeclared_.empty()) return;
    std::vector<bool> isUsed(model.variables.size());
    for (const Coefficient& entry : model.coefficients) isUsed[entry.column] = true;
    for (const Word& word : onlyDeclared_) {
      const int j = builder_.findVariable(word.text);
      if (!isUsed[j] && model.variables[j].cost == 0)
        throw LineError(word.line,
                        inQuotes(word.text) + " is not in the objective or any constraint. Is it misspelt?");
    }
  }

  ModelBuilder builder_;
  std::deque<std::string> respelled_;
  std::vector<Sign> signs_;
  std::vector<Word> withExponents_;
  std::vector<Word> onlyDeclared_;
  std::vector<std::pair<Word, bool>> newcomers_;
  std::vector<int> latest_;  // the variables of the last bounds, which "and integer" refers to
  std::string_view objectiveName_;
  bool hasObjective_ = false;
  bool awaitsObjective_ = false;
};

}  // namespace

LinearModel readTextbook(std::string_view text) { return TextbookReader().read(text); }

}  // namespace optlab
