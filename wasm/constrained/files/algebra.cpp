#include "constrained/files/algebra.hpp"

#include <tuple>
#include <utility>

#include "constrained/files/lines.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace optlab {
namespace {

/// The text from one word to another on its line.
std::string_view spanning(const Word& first, const Word& last) {
  return first.line == last.line ? std::string_view(first.text.begin(), last.text.end()) : first.text;
}

}  // namespace

std::string_view AlgebraReader::label() {
  if (peek().kind == Word::Kind::Number && peek(1).text == ")") {  // as LINDO numbers its rows
    at_ += 2;
    return {};
  }
  std::size_t count = 0;
  while ((peek(count).isName() || peek(count).kind == Word::Kind::Number) && peek(count).line == peek().line)
    ++count;
  if (count == 0 || !peek(count).is(':')) return {};
  const std::string_view name = spanning(peek(), peek(count - 1));
  at_ += count + 1;
  return name;
}

LinearSum AlgebraReader::sum() {
  if (++depth_ > limits::formulaDepth) fail("There are too many brackets inside one another.");
  LinearSum total;
  do {
    double sign = 1;
    while (peek().is('+') || peek().is('-')) sign *= take().is('-') ? -1 : 1;
    addProduct(total, sign);
  } while ((peek().is('+') || peek().is('-')) && !isBreak());
  --depth_;
  return total;
}

void AlgebraReader::addProduct(LinearSum& total, double factor) {
  const std::size_t start = at_;
  // Nearly every term is "3 x" or "x", which needs no sum of its own.
  const bool hasNumber =
      peek().kind == Word::Kind::Number && peek(1).isName() && !(stopsAtLine_ && peek(1).startsLine);
  if (hasNumber || peek().isName()) {
    const double coefficient = hasNumber ? take().value : 1;
    const Word& name = take();
    if (!continuesProduct()) {
      total.terms.emplace_back(builder_.variable(name.text, name.line), factor * coefficient);
      return;
    }
    at_ = start;
  }
  LinearSum product{.constant = 1};
  applyFactor(product, false, start);
  while (continuesProduct()) {
    if (peek().is('^') || (peek().is('*') && peek(1).is('*'))) {
      if (product.terms.empty()) fail("Work out the power, or write it as in 1e6.");
      failAsNonlinear(start);
    }
    const bool divides = peek().is('/');
    if (divides || peek().is('*')) ++at_;
    applyFactor(product, divides, start);
  }
  total.add(product, factor);
}

bool AlgebraReader::continuesProduct() const {
  const Word& next = peek();
  if (next.isName()) return !isBreak();
  return next.is('*') || next.is('/') || next.is('^') || next.is('(');
}

void AlgebraReader::applyFactor(LinearSum& product, bool divides, std::size_t start) {
  const bool followsName = at_ > start && words_[at_ - 1].isName();
  LinearSum factor;
  double sign = 1;
  while (peek().is('-')) sign *= take().is('-') ? -1 : 1;
  if (peek().kind == Word::Kind::Number) {
    factor.constant = take().value;
  } else if (peek().isName()) {
    const Word& name = take();
    factor.terms.emplace_back(builder_.variable(name.text, name.line), 1);
  } else if (peek().is('(')) {
    ++at_;
    factor = sum();
    if (!peek().is(')') && !product.terms.empty()) failAsNonlinear(start);  // max(x, y)
    if (!peek().is(')')) fail("A bracket is not closed.");
    ++at_;
    if (followsName && factor.terms.empty())
      fail("For an index, write x1 or x[1]. For a product, put the number first.");
  } else if (peek().is('|') || peek().is('[')) {
    failAsNonlinear(start);
  } else {
    failAsUnexpected();
  }
  factor.scale(sign);
  if (!factor.terms.empty() && (divides || !product.terms.empty())) failAsNonlinear(start);
  if (divides && factor.constant == 0) fail("It divides by zero.");
  if (!factor.terms.empty()) std::swap(product, factor);
  if (!divides) return product.scale(factor.constant);
  for (auto& term : product.terms) term.second /= factor.constant;
  product.constant /= factor.constant;
}

Comparison AlgebraReader::comparison() {
  Comparison result{.name = label()};
  std::vector<LinearSum> sides;
  std::vector<double> relations;
  bool isBare = false;
  for (;;) {
    const std::size_t start = at_;
    sides.push_back(isFile_ && sides.empty() && peek().isRelation() ? LinearSum() : sum());
    if (!sides.back().terms.empty()) isBare = at_ == start + 1;
    if (!peek().isRelation() || isBreak()) break;
    if (!isFile_ && (peek().text == "<" || peek().text == ">"))
      fail("A strict inequality has no optimum on its edge. Write " + std::string(peek().text) +
           "= instead.");
    relations.push_back(take().value);
    stopsAtLine_ = isFile_ && !sides.back().terms.empty();
  }
  if (!atEnd() && !isBreak()) failAsUnexpected();
  stopsAtLine_ = false;
  --at_;  // any error is of this comparison's last line
  if (relations.empty()) fail("A constraint needs <=, >= or =.");
  const bool isBetween = relations.size() == 2 && relations[0] * relations[1] > 0 && sides[0].terms.empty() &&
                         sides[2].terms.empty();
  if (relations.size() > 1 && !isBetween)
    fail(
        "Give each constraint its own line. Only a sum between two numbers, as in 1 <= x + y <= 4, can have "
        "two signs.");
  ++at_;

  const auto limit = [&](double relation, double value) {
    if (relation <= 0) std::tie(result.upper, result.hasUpper) = std::pair(value, true);
    if (relation >= 0) std::tie(result.lower, result.hasLower) = std::pair(value, true);
  };
  const std::size_t main = sides[0].terms.empty() && !sides[1].terms.empty() ? 1 : 0;
  result.isLoneVariable = isBare && sides[1 - main].terms.empty();
  result.isEquation = relations[0] == 0;
  result.sum = std::move(sides[main]);
  limit(main == 0 ? relations[0] : -relations[0], std::exchange(sides[1 - main].constant, 0));
  result.sum.add(sides[1 - main], -1);
  if (isBetween) limit(relations[1], sides[2].constant);
  return result;
}

void AlgebraReader::expectEnd() const {
  if (!atEnd()) failAsUnexpected();
}

void AlgebraReader::fail(const std::string& message) const { throw LineError(line(), message); }

void AlgebraReader::failAsNonlinear(std::size_t start) const {
  std::size_t last = start;
  int open = 0;
  bool isInBars = false;
  for (std::size_t i = start; i < words_.size() && words_[i].line == words_[start].line; last = i++) {
    const Word& word = words_[i];
    const bool isOperator = (word.is('+') || word.is('-')) && !words_[last].is('^');
    if (word.isRelation() || (open == 0 && !isInBars && (isOperator || word.is(')')))) break;
    open += word.is('(') || word.is('[') ? 1 : word.is(')') || word.is(']') ? -1 : 0;
    isInBars ^= word.is('|');
  }
  const bool isSpaced = start + 1 < words_.size() && words_[start].isName() && words_[start + 1].isName();
  throw LineError(words_[start].line, inQuotes(spanning(words_[start], words_[last])) + " is not linear." +
                                          (isSpaced ? " If it is one name, write it without spaces." : ""));
}

void AlgebraReader::failAsUnexpected() const {
  if (atEnd()) fail("It ends too soon: a number or a variable is missing.");
  const bool followsNumber = at_ > 0 && words_[at_ - 1].kind == Word::Kind::Number;
  if (peek().is(',') && followsNumber && peek(1).kind == Word::Kind::Number)
    fail("Use a point for decimals, and nothing between thousands.");
  if (peek().is(',')) fail("Put a semicolon or a new line between constraints, not a comma.");
  if (peek().kind == Word::Kind::Number) fail("A + or − is missing before " + inQuotes(peek().text) + ".");
  fail(inQuotes(peek().text) + " is not expected here.");
}

}  // namespace optlab
