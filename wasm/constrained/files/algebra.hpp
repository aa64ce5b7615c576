#pragma once

// Sums and comparisons, which typed models and CPLEX-LP files write alike.
#include <cstdint>
#include <span>

#include "constrained/files/model_builder.hpp"

namespace optlab {

struct Word {
  enum class Kind : std::uint8_t { Number, Name, Relation, Mark, End };

  Kind kind = Kind::End;
  std::string_view text;
  int line = 0;
  bool startsLine = false;
  double value = 0;  // of a Number. For a Relation: −1 for ≤, 0 for =, 1 for ≥

  bool is(char mark) const { return kind == Kind::Mark && text[0] == mark; }
  bool isName() const { return kind == Kind::Name; }
  bool isRelation() const { return kind == Kind::Relation; }
};

/// Appends a line's words. In a file, names may hold brackets, commas and most other marks.
void splitIntoWords(std::string_view line, int number, bool isFile, std::vector<Word>& words);

/// `name: lower ≤ sum ≤ upper`.
struct Comparison {
  std::string_view name;
  LinearSum sum;
  double lower = -infinity;
  double upper = infinity;
  bool hasLower = false;
  bool hasUpper = false;
  bool isEquation = false;
  /// One side is a variable with no coefficient, and the rest are numbers.
  bool isLoneVariable = false;
};

/// Reads from a list of words.
class AlgebraReader {
 public:
  /// In a file, a comparison ends with its line once its right-hand side has begun.
  AlgebraReader(std::span<const Word> words, ModelBuilder& builder, bool isFile)
      : words_(words), builder_(builder), isFile_(isFile) {}

  const Word& peek(std::size_t ahead = 0) const {
    return at_ + ahead < words_.size() ? words_[at_ + ahead] : end_;
  }
  const Word& take() { return at_ < words_.size() ? words_[at_++] : end_; }
  bool atEnd() const { return at_ >= words_.size(); }
  int line() const { return words_.empty() ? 1 : words_[std::min(at_, words_.size() - 1)].line; }

  /// The words before a colon, or nothing.
  std::string_view label();
  LinearSum sum();
  Comparison comparison();

  /// Throws unless all the words have been read.
  void expectEnd() const;
  [[noreturn]] void fail(const std::string& message) const;

 private:
  void addProduct(LinearSum& total, double factor);
  /// Multiplies `product` by the next factor, or divides it.
  void applyFactor(LinearSum& product, bool divides, std::size_t start);
  bool continuesProduct() const;
  bool isBreak() const { return stopsAtLine_ && peek().startsLine; }
  [[noreturn]] void failAsNonlinear(std::size_t start) const;
  [[noreturn]] void failAsUnexpected() const;

  std::span<const Word> words_;
  ModelBuilder& builder_;
  bool isFile_;
  bool stopsAtLine_ = false;
  std::size_t at_ = 0;
  int depth_ = 0;
  Word end_;
};

}  // namespace optlab
