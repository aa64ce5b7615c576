// The MPS format, free and fixed.
#include <array>
#include <cstdint>
#include <unordered_set>
#include <utility>

#include "constrained/files/lines.hpp"
#include "constrained/files/model_builder.hpp"
#include "constrained/files/read_model.hpp"
#include "core/text.hpp"
#include "formula/plain_text.hpp"

namespace optlab {
namespace {

using Fields = std::vector<std::string_view>;

void splitAtSpaces(std::string_view line, Fields& fields) {
  while (!(line = trimmed(line)).empty()) {
    std::size_t length = 0;
    while (length < line.size() && !isSpace(line[length])) ++length;
    fields.push_back(line.substr(0, length));
    line.remove_prefix(length);
  }
}

/// Only here can a name hold spaces.
void splitAtColumns(std::string_view line, Fields& fields) {
  constexpr std::array<std::size_t, 7> starts{1, 4, 14, 24, 39, 49, 61};
  for (std::size_t i = 0; i < 6 && starts[i] < line.size(); ++i) {
    const std::string_view field = trimmed(line.substr(starts[i], starts[i + 1] - starts[i]));
    if (!field.empty()) fields.push_back(field);
  }
}

class MpsReader {
 public:
  MpsReader(std::string_view text, bool isFixed) : lines_(text), isFixed_(isFixed) {}

  LinearModel read() {
    while (lines_.next()) {
      const std::string_view line = lines_.text();
      if (isOneOf(trimmed(line), {"*sense:maximize"})) builder_.model().maximise = true;  // as PuLP says it
      if (line.starts_with('*') || trimmed(line).empty()) continue;
      fields_.clear();
      (isFixed_ && isSpace(line[0]) ? splitAtColumns : splitAtSpaces)(line, fields_);
      if (fields_.size() > 3 && fields_[3] == "$") fields_.resize(3);  // a comment
      if (fields_.empty()) fail("The line is not in the format's columns.");
      const bool mayBeHeading = !isSpace(line[0]) || fields_.size() == 1;
      if (mayBeHeading && isOneOf(fields_[0], {"endata"})) return finish();
      if (!mayBeHeading || !readHeading()) readRecord();
    }
    fail("An MPS file finishes with ENDATA. This one may have been cut short.");
  }

 private:
  enum class Section : std::uint8_t { None, Sense, Rows, Columns, Sides, Ranges, Bounds };
  static constexpr int objectiveRow = -1;
  static constexpr int ignoredRow = -2;  // a second N row constrains nothing

  bool readHeading() {
    const std::string_view word = fields_[0];
    if (isOneOf(word, {"quadobj", "qmatrix", "qsection", "qcmatrix"}))
      fail(inQuotes(word) + " has quadratic terms, which are not linear.");
    if (isOneOf(word, {"sos", "indicators", "objname", "lazycons"}))
      fail("The section " + inQuotes(word) + " is not supported.");
    if (isOneOf(word, {"name"}) && section_ <= Section::Sense) return true;
    if (isOneOf(word, {"objsense"})) {
      section_ = Section::Sense;
      fields_.erase(fields_.begin());
      return fields_.empty();
    }
    constexpr std::array<std::string_view, 5> names{"rows", "columns", "rhs", "ranges", "bounds"};
    for (std::size_t i = 0; i < names.size() && fields_.size() == 1; ++i) {
      if (!isOneOf(word, {names[i]})) continue;
      section_ = static_cast<Section>(static_cast<std::size_t>(Section::Rows) + i);
      set_ = {};
      return true;
    }
    return false;
  }

  void readRecord() {
    switch (section_) {
      case Section::None: fail(inQuotes(fields_[0]) + " is not a section of an MPS file.");
      case Section::Sense:
        builder_.model().maximise = isOneOf(fields_[0], {"max", "maximize", "maximise"});
        if (!builder_.model().maximise && !isOneOf(fields_[0], {"min", "minimize", "minimise"}))
          fail("OBJSENSE is MAX or MIN.");
        return;
      case Section::Rows: return readRow();
      case Section::Columns: return readColumn();
      case Section::Sides:
      case Section::Ranges: return readSides();
      case Section::Bounds: return readBound();
    }
  }

  void readRow() {
    if (fields_.size() != 2 || !isOneOf(fields_[0], {"n", "l", "g", "e"}))
      fail("A row is N, L, G or E, and then a name.");
    if (isOneOf(fields_[0], {"n"})) {
      if (objective_.empty()) objective_ = fields_[1];
      ignored_.insert(fields_[1]);
      return;
    }
    builder_.addRow(fields_[1], isOneOf(fields_[0], {"l"}) ? -infinity : 0,
                    isOneOf(fields_[0], {"g"}) ? infinity : 0, lines_.number());
    sides_.emplace_back();
  }

  void readColumn() {
    if (fields_.size() >= 3 && isOneOf(fields_[fields_.size() - 2], {"'marker'", "marker"})) {
      if (!isOneOf(fields_.back(), {"'intorg'", "intorg", "'intend'", "intend"}))
        fail("A marker is 'INTORG' or 'INTEND'.");
      isInMarkers_ = isOneOf(fields_.back(), {"'intorg'", "intorg"});
      return;
    }
    if (fields_.size() != 3 && fields_.size() != 5)
      fail("A column's name is followed by one or two pairs of a row and a number.");
    const int j = builder_.variable(fields_[0], lines_.number());
    LinearModel& model = builder_.model();
    if (j + 1 < model.variableCount())
      fail("The entries of column " + inQuotes(fields_[0]) + " must stand together.");
    model.variables[j].isInteger = isInMarkers_;
    for (std::size_t at = 1; at < fields_.size(); at += 2) {
      const int i = rowNamed(fields_[at]);
      const double value = numberAt(at + 1);
      checkCoefficient(value, lines_.number());
      if (i == ignoredRow) continue;
      int& latest = i == objectiveRow ? latestInObjective_ : sides_[i].latestColumn;
      if (std::exchange(latest, j) == j)
        fail("Column " + inQuotes(fields_[0]) + " has two entries in row " + inQuotes(fields_[at]) + ".");
      if (i == objectiveRow) {
        model.variables[j].cost = value;
      } else {
        model.set(i, j, value);
      }
    }
  }

  void readSides() {
    if (fields_.size() < 2 || fields_.size() > 5)
      fail("One or two pairs of a row and a number are expected.");
    const std::size_t first = fields_.size() % 2;  // the set's name may be blank
    if (first == 1 && !isFirstSet(fields_[0])) return;
    for (std::size_t at = first; at < fields_.size(); at += 2) {
      const int i = rowNamed(fields_[at]);
      if (i == objectiveRow && section_ == Section::Sides) builder_.model().constant = -numberAt(at + 1);
      if (i >= 0) (section_ == Section::Sides ? sides_[i].side : sides_[i].range) = numberAt(at + 1);
    }
  }

  void readBound() {
    const std::string_view type = fields_[0];
    const bool hasValue = isOneOf(type, {"up", "lo", "fx", "ui", "li"});
    if (!hasValue && !isOneOf(type, {"fr", "mi", "pl", "bv"}))
      fail("The bound type " + inQuotes(type) + " is not supported.");
    const std::size_t least = hasValue ? 3 : 2;
    if (fields_.size() < least || fields_.size() > 4)
      fail("A bound is a type, a set's name, a column and a number.");
    const std::size_t at = fields_.size() > least ? 2 : 1;
    if (at == 2 && !isFirstSet(fields_[1])) return;
    const int j = builder_.findVariable(fields_[at]);
    if (j < 0) fail("There is no column " + inQuotes(fields_[at]) + ".");
    Variable& variable = builder_.model().variables[j];
    const double value = hasValue ? boundFrom(numberAt(at + 1)) : 0;
    bounded_.insert(j);
    if (isOneOf(type, {"up", "ui", "fx"})) variable.upper = value;
    if (isOneOf(type, {"lo", "li", "fx", "bv"})) variable.lower = value;
    if (isOneOf(type, {"fr", "mi"})) variable.lower = -infinity;
    if (isOneOf(type, {"fr", "pl"})) variable.upper = infinity;
    if (isOneOf(type, {"bv"})) variable.upper = 1;
    variable.isInteger |= isOneOf(type, {"ui", "li", "bv"});
    if (!isOneOf(type, {"up", "ui", "pl"})) withLower_.insert(j);
    if (variable.upper < 0 && !withLower_.contains(j)) variable.lower = -infinity;
  }

  /// A file may have several sets of right-hand sides, ranges or bounds. The first is the model's.
  bool isFirstSet(std::string_view name) {
    if (set_.empty()) set_ = name;
    return set_ == name;
  }

  LinearModel finish() {
    LinearModel& model = builder_.model();
    for (int i = 0; i < model.rowCount(); ++i) {
      auto& [name, lower, upper] = model.rows[i];
      const double range = sides_[i].range;
      if (!std::isnan(range)) {
        if (lower < 0 || (upper == 0 && range < 0)) {
          lower = -std::abs(range);
        } else {
          upper = std::abs(range);
        }
      }
      for (double* bound : {&lower, &upper})
        *bound = std::isinf(*bound) ? *bound : boundFrom(*bound + sides_[i].side);
    }
    for (int j = 0; j < model.variableCount(); ++j) {
      if (model.variables[j].isInteger && !bounded_.contains(j)) model.variables[j].upper = 1;
    }
    return builder_.finish();
  }

  int rowNamed(std::string_view name) const {
    if (const int i = builder_.findRow(name); i >= 0) return i;
    if (!ignored_.contains(name)) fail("There is no row " + inQuotes(name) + ".");
    return name == objective_ ? objectiveRow : ignoredRow;
  }

  double numberAt(std::size_t at) const {
    std::string_view digits = fields_[at];
    const double sign = digits.starts_with('-') ? -1 : 1;
    if (digits.starts_with('-') || digits.starts_with('+')) digits.remove_prefix(1);
    double value = infinity;
    if (!isOneOf(digits, {"inf", "infinity"}) &&
        (digits.empty() || readNumber(digits, value) != digits.size()))
      fail(inQuotes(fields_[at]) + " is not a number.");
    return sign * value;
  }

  [[noreturn]] void fail(const std::string& message) const { throw LineError(lines_.number(), message); }

  struct Side {
    double side = 0;
    double range = NAN;
    int latestColumn = -1;
  };

  Lines lines_;
  bool isFixed_;
  Fields fields_;
  ModelBuilder builder_;
  Section section_ = Section::None;
  std::string_view objective_;
  std::string_view set_;
  std::unordered_set<std::string_view> ignored_;
  std::unordered_set<int> bounded_;
  std::unordered_set<int> withLower_;
  std::vector<Side> sides_;
  int latestInObjective_ = -1;
  bool isInMarkers_ = false;
};

}  // namespace

/// A fixed file reads as a free one unless a name has spaces. Of two failures, the later is the real one.
LinearModel readMps(std::string_view text) {
  try {
    return MpsReader(text, false).read();
  } catch (const LineError& asFree) {
    try {
      return MpsReader(text, true).read();
    } catch (const LineError& asFixed) {
      if (asFixed.line > asFree.line) throw;
    }
    throw;
  }
}

}  // namespace optlab
