#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "formula/operation.hpp"

namespace optlab {

/// `a` and `b` are earlier nodes (the same one for a single operand). An Input keeps its number in `a`.
struct Node {
  Op op = Op::Constant;
  int a = 0;
  int b = 0;
  double constant = 0;
};

class Graph;

/// A number whose arithmetic is recorded instead of done. Run a rule on Exprs, and the graph holds the rule.
struct Expr {
  Graph* graph = nullptr;
  int id = 0;

  Node node() const;
  Op op() const { return node().op; }
  Expr a() const { return {.graph = graph, .id = node().a}; }
  Expr b() const { return {.graph = graph, .id = node().b}; }
  std::optional<double> constant() const;
  bool operator==(const Expr&) const = default;
};

/// Nodes in an order that can be evaluated. Equal expressions share one node.
class Graph {
 public:
  Graph() = default;
  Graph(const Graph&) = delete;  // Exprs point here
  Graph& operator=(const Graph&) = delete;

  Expr constant(double value) { return intern({.constant = value}); }
  Expr input(int number) { return intern({.op = Op::Input, .a = number}); }
  std::vector<Expr> inputs(int count, int first = 0);
  Expr intern(Node node);

  const std::vector<Node>& nodes() const { return nodes_; }

 private:
  std::vector<Node> nodes_;
  std::map<std::tuple<Op, int, int, std::uint64_t>, int> known_;
};

/// Records an operation, in its simplest and numerically safest form.
Expr record(Op op, Expr a, Expr b);
inline Expr record(Op op, Expr a) { return record(op, a, a); }
inline Expr record(Op op, Expr a, double b) { return record(op, a, a.graph->constant(b)); }
inline Expr record(Op op, double a, Expr b) { return record(op, b.graph->constant(a), b); }

template <class A, class B>
concept EitherIsExpr = std::is_same_v<A, Expr> || std::is_same_v<B, Expr>;

template <class A, EitherIsExpr<A> B>
Expr operator+(A a, B b) {
  return record(Op::Add, a, b);
}
template <class A, EitherIsExpr<A> B>
Expr operator-(A a, B b) {
  return record(Op::Subtract, a, b);
}
template <class A, EitherIsExpr<A> B>
Expr operator*(A a, B b) {
  return record(Op::Multiply, a, b);
}
template <class A, EitherIsExpr<A> B>
Expr operator/(A a, B b) {
  return record(Op::Divide, a, b);
}
inline Expr operator-(Expr a) { return record(Op::Negate, a); }
inline Expr square(Expr a) { return record(Op::Square, a); }
inline Expr sqrt(Expr a) { return record(Op::Sqrt, a); }
inline Expr exp(Expr a) { return record(Op::Exp, a); }
inline Expr log(Expr a) { return record(Op::Log, a); }

/// `condition` is 0 or 1. The branch not taken may be NaN.
inline Expr select(Expr condition, Expr ifTrue, Expr ifFalse) {
  return record(Op::Keep, condition, ifTrue) + record(Op::Keep, 1.0 - condition, ifFalse);
}

/// Records a function of its arguments in a graph.
using Tracer = std::function<Expr(Graph&, std::span<const Expr>)>;

/// The nodes that some outputs need, and no others: what evaluators and the shader printer take.
struct Program {
  Program(std::span<const Expr> results, int inputCount);

  std::vector<Node> nodes;
  std::vector<int> outputs;
  int inputCount;
};

/// `second`, with the outputs of `first` for its inputs.
Program composed(const Program& first, const Program& second);

/// For each node of the graph, whether one of `results` depends on it.
std::vector<bool> nodesNeededFor(std::span<const Expr> results);

}  // namespace optlab
