// Models as a textbook writes them.
#include <algorithm>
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

std::string_view withoutComment(std::string_view line) {
  std::size_t at = findEither(line, '#', '/');
  while (at < line.size() && line[at] == '/' && !line.substr(at).starts_with("//"))
    at += 1 + findEither(line.substr(at + 1), '#', '/');
  return line.substr(0, at);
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
      if (!isAscii(std::accumulate(line.begin(), line.end(), '\0', std::bit_or<char>())))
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
          std::ranges::find_if(words, [](const Word& word) { return word.is(';'); }) - words.begin();
      Words statement = withoutSubjectTo(words.first(length));
      if (!statement.empty() && (statement.back().is(',') || statement.back().is('.')))
        statement = statement.first(statement.size() - 1);
      if (!statement.empty()) readStatement(statement);
      words = words.subspan(std::min(length + 1, words.size()));
    }
  }

  void readStatement(Words words) {
    const bool compares = std::ranges::any_of(words, &Word::isRelation);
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
    } else if (!compares && (isDeclaring(words.front()) || isDeclaring(words.back()))) {
      readDeclaration(words);
    } else {
      readConstraint(words);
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
    reader.label();
    builder_.setObjective(reader.sum(), reader.line());
    reader.expectEnd();
    awaitsObjective_ = false;
    if (const Words first = withoutSubjectTo(rest); !first.empty()) readConstraint(first);
  }

  void readDeclaration(Words words) {
    std::vector<int> named;
    for (const Word& word : words) {
      if (word.is(',') || word.is(':') || isDeclaring(word)) continue;
      if (!word.isName()) throw LineError(word.line, inQuotes(word.text) + " is not a variable.");
      named.push_back(builder_.variable(word.text, word.line));
      if (std::cmp_greater_equal(named.back(), signs_.size())) onlyDeclared_.push_back(word);
    }
    if (named.empty())
      throw LineError(words[0].line, "Say which variables, as in “" + std::string(words[0].text) + " x, y”.");
    signs_.resize(builder_.model().variables.size());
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
    AlgebraReader reader(words, builder_, false);
    const Comparison read = reader.comparison();
    if (read.isLoneVariable) {
      const int j = read.sum.terms[0].first;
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
      for (std::size_t cut = 1; cut < std::min<std::size_t>(name.size(), 4); ++cut) {
        if (isLetter(name[cut]) && builder_.findVariable(name.substr(0, cut)) >= 0 &&
            builder_.findVariable(name.substr(cut)) >= 0)
          throw LineError(signs_[j].firstLine, inQuotes(name) +
                                                   " reads as a product of two variables, which is not "
                                                   "linear. If it is a variable, rename it.");
      }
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
  bool hasObjective_ = false;
  bool awaitsObjective_ = false;
};

}  // namespace

LinearModel readTextbook(std::string_view text) { return TextbookReader().read(text); }

}  // namespace optlab
