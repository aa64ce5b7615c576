// The CPLEX-LP format.
#include <algorithm>
#include <cstdint>
#include <optional>

#include "constrained/files/algebra.hpp"
#include "constrained/files/lines.hpp"
#include "constrained/files/read_model.hpp"
#include "core/text.hpp"

namespace optlab {
namespace {

using Words = std::span<const Word>;

enum class Section : std::uint8_t { Minimise, Maximise, Rows, Bounds, Integers, Binaries, Unsupported, End };

struct Heading {
  Section section;
  std::size_t length = 1;
};

std::optional<Heading> headingAt(Words words) {
  if (!words[0].startsLine || !words[0].isName()) return std::nullopt;
  const std::string_view first = words[0].text;
  const Word next = words.size() > 1 && !words[1].startsLine ? words[1] : Word{};
  if (next.is(':') || next.isRelation()) return std::nullopt;  // a row or a variable of that name
  if (isOneOf(first, {"min", "minimize", "minimise", "minimum"})) return Heading{Section::Minimise};
  if (isOneOf(first, {"max", "maximize", "maximise", "maximum"})) return Heading{Section::Maximise};
  if (isOneOf(first, {"st", "s.t.", "st."})) return Heading{Section::Rows};
  if (isOneOf(first, {"subject", "such", "lazy", "user"}) &&
      isOneOf(next.text, {"to", "that", "constraints", "cuts"}))
    return Heading{Section::Rows, 2};
  if (isOneOf(first, {"semi"}) && next.is('-')) return Heading{Section::Unsupported, 3};
  if (next.kind == Word::Kind::Mark || isOneOf(next.text, {"free"})) return std::nullopt;
  if (isOneOf(first, {"bound", "bounds"})) return Heading{Section::Bounds};
  if (isOneOf(first, {"gen", "general", "generals", "int", "integer", "integers"}))
    return Heading{Section::Integers};
  if (isOneOf(first, {"bin", "binary", "binaries"})) return Heading{Section::Binaries};
  if (isOneOf(first, {"semi", "semis", "sos", "pwl"})) return Heading{Section::Unsupported};
  if (isOneOf(first, {"end"})) return Heading{Section::End};
  return std::nullopt;
}

/// A comment runs from \ to the end of its line, or from \* to *\.
std::vector<Word> wordsOf(std::string_view text) {
  std::vector<Word> words;
  bool isInComment = false;
  for (Lines lines(text); lines.next();) {
    std::string_view line = lines.text();
    if (isInComment) {
      isInComment = !line.contains("*\\");
      continue;
    }
    if (trimmed(line).starts_with("! ")) continue;  // as LINDO writes one
    const std::size_t comment = line.find('\\');
    splitIntoWords(line.substr(0, comment), lines.number(), true, words);
    if (comment == std::string_view::npos || !line.substr(comment).starts_with("\\*")) continue;
    const std::size_t close = text.find("*\\", line.begin() - text.begin() + comment + 2);
    isInComment = close != std::string_view::npos && text.begin() + close >= line.end();
  }
  return words;
}

void readBounds(Words words, ModelBuilder& builder) {
  while (!words.empty()) {
    std::size_t length = 1;
    while (length < words.size() && !words[length].startsLine) ++length;
    AlgebraReader reader(words.first(length), builder, true);
    if (length == 2 && words[0].isName() && isOneOf(words[1].text, {"free"})) {
      const int j = builder.variable(words[0].text, words[0].line);
      builder.model().variables[j].lower = -infinity;
      builder.model().variables[j].upper = infinity;
    } else {
      const Comparison read = reader.comparison();
      if (!read.isLoneVariable) reader.fail("A bound compares one variable with numbers.");
      Variable& variable = builder.model().variables[read.sum.terms[0].first];
      if (read.hasLower) variable.lower = boundFrom(read.lower);
      if (read.hasUpper) variable.upper = boundFrom(read.upper);
    }
    words = words.subspan(length);
  }
}

void readIntegers(Words words, bool areBinary, ModelBuilder& builder) {
  for (const Word& word : words) {
    if (!word.isName()) throw LineError(word.line, inQuotes(word.text) + " is not a variable.");
    if (word.text.ends_with(','))
      throw LineError(word.line, "In an LP file, put only spaces between variables.");
    const int j = builder.variable(word.text, word.line);
    Variable& variable = builder.model().variables[j];
    variable.isInteger = true;
    if (!areBinary) continue;
    variable.lower = std::max(variable.lower, 0.0);
    variable.upper = std::min(variable.upper, 1.0);
  }
}

/// The format lets a name hold nearly anything, so algebra that it does not have would be read as new
/// variables.
void checkNames(Words words, const ModelBuilder& builder) {
  for (const Word& word : words) {
    const std::string_view name = word.text;
    const std::size_t mark = findEither(name, '(', '/');
    const bool hasPower = name.contains("²") || name.contains("³");
    if (!word.isName() || (mark == name.size() && !hasPower && !name.ends_with(')'))) continue;
    if (hasPower ||
        isOneOf(name.substr(0, mark), {"sqrt", "exp", "log", "ln", "abs", "sin", "cos", "max", "min"}))
      throw LineError(word.line, inQuotes(name) + " is not linear.");
    const bool divides =
        mark < name.size() && name[mark] == '/' && builder.findVariable(name.substr(0, mark)) >= 0;
    if (divides || mark == 0 || std::ranges::count(name, '(') != std::ranges::count(name, ')'))
      throw LineError(
          word.line,
          "An LP file has no brackets or division, so " + inQuotes(name) +
              " would be a name. Multiply it out, or leave out End to have this read as a typed model.");
  }
}

void readSection(Section section, Words words, ModelBuilder& builder) {
  AlgebraReader reader(words, builder, true);
  switch (section) {
    case Section::Maximise: builder.model().maximise = true; [[fallthrough]];
    case Section::Minimise:
      reader.label();
      if (!reader.atEnd()) builder.setObjective(reader.sum(), reader.line());
      return reader.expectEnd();
    case Section::Rows:
      while (!reader.atEnd()) {
        const int line = reader.line();
        const Comparison read = reader.comparison();
        builder.addRow(read.name, read.sum, read.lower, read.upper, line);
      }
      return;
    case Section::Bounds: return readBounds(words, builder);
    case Section::Integers:
    case Section::Binaries: return readIntegers(words, section == Section::Binaries, builder);
    case Section::Unsupported:
      if (!words.empty())
        reader.fail(
            "Semi-continuous variables, special ordered sets and piecewise functions are not supported.");
      return;
    case Section::End:
      if (!words.empty()) reader.fail("There is more after End.");
  }
}

}  // namespace

LinearModel readCplexLp(std::string_view text) {
  const std::vector<Word> all = wordsOf(text);
  if (all.empty()) throw InputError("model", "There is nothing here but comments.");
  ModelBuilder builder;
  Section section = Section::End;
  for (Words words = all; !words.empty();) {
    const auto heading = headingAt(words);
    const bool isFirst = words.size() == all.size();
    if (!heading || isFirst != (heading->section <= Section::Maximise))
      throw LineError(words[0].line,
                      "An LP file has one objective, which comes first, after Minimize or Maximize.");
    if (!isFirst && section == Section::End) throw LineError(words[0].line, "There is more after End.");
    section = heading->section;
    words = words.subspan(std::min(heading->length, words.size()));
    std::size_t length = 0;
    while (length < words.size() && !headingAt(words.subspan(length))) ++length;
    readSection(section, words.first(length), builder);
    words = words.subspan(length);
  }
  checkNames(all, builder);
  if (section != Section::End)
    throw LineError(all.back().line, "An LP file finishes with End. This one may have been cut short.");
  return builder.finish();
}

}  // namespace optlab
