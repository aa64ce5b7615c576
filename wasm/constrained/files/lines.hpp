#pragma once

// What the readers of all the formats do with text.
#include <initializer_list>
#include <string>
#include <string_view>

#include "core/input_error.hpp"

namespace optlab {

/// The lines of a text, whichever way they end.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  bool next();
  std::string_view text() const { return text_; }
  int number() const { return number_; }

 private:
  std::string_view rest_;
  std::string_view text_;
  int number_ = 0;
};

struct LineError : InputError {
  LineError(int line, const std::string& message);

  int line;
};

/// The place of the first of either character, or the text's length.
std::size_t findEither(std::string_view text, char one, char other);

std::string_view trimmed(std::string_view text);

/// In any case. `words` are in lower case.
bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words);

/// Reads the unsigned number that `text` starts with, and returns its length, or 0 if there is none.
/// One too large for a double is infinite.
std::size_t readNumber(std::string_view text, double& value);

}  // namespace optlab
