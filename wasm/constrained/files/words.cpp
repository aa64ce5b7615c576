#include "constrained/files/algebra.hpp"
#include "constrained/files/lines.hpp"
#include "formula/plain_text.hpp"

namespace optlab {
namespace {

bool isComparing(char c) { return c == '<' || c == '>' || c == '='; }

bool startsName(char c, bool isFile) {
  if (isLetter(c) || c == '_' || !isAscii(c)) return true;
  return isFile && std::string_view("!\"#$%&(),;?@`'{}~").contains(c);
}

std::size_t nameLength(std::string_view text, bool isFile) {
  std::size_t length = 1;
  for (int brackets = 0; length < text.size(); ++length) {  // x[1,2] is one name
    const char c = text[length];
    const bool isIndex = c == '[' || (brackets > 0 && !isSpace(c) && !isComparing(c));
    const bool isPlain = startsName(c, isFile) || isDigit(c) || c == '\'' || c == '.';
    if (!isIndex && !isPlain && !(isFile && (c == '/' || c == '|'))) break;
    brackets += c == '[' ? 1 : c == ']' ? -1 : 0;
  }
  return length;
}

}  // namespace

void splitIntoWords(std::string_view line, int number, bool isFile, std::vector<Word>& words) {
  for (bool isFirst = true; !(line = trimmed(line)).empty(); isFirst = false) {
    Word word{.kind = Word::Kind::Number, .line = number, .startsLine = isFirst};
    std::size_t length = readNumber(line, word.value);
    if (length == 0 && startsName(line[0], isFile)) {
      length = nameLength(line, isFile);
      word.kind = Word::Kind::Name;
      if (isOneOf(line.substr(0, length), {"inf", "infinity", "∞"})) {
        word.kind = Word::Kind::Number;
        word.value = infinity;
      }
    } else if (length == 0 && isComparing(line[0])) {
      length = line.size() > 1 && isComparing(line[1]) && (line[0] == '=' || line[1] == '=') ? 2 : 1;
      const char direction = line[0] == '=' ? line[length - 1] : line[0];
      word.kind = Word::Kind::Relation;
      word.value = direction == '<' ? -1 : direction == '>' ? 1 : 0;
    } else if (length == 0) {
      length = 1;
      word.kind = Word::Kind::Mark;
    }
    word.text = line.substr(0, length);
    words.push_back(word);
    line.remove_prefix(length);
  }
}

}  // namespace optlab
