#include "formula/properties.hpp"

#include <algorithm>

namespace optlab {
namespace {

constexpr int aboveQuadratic = 3;

int degreeOf(const Node& node, const std::vector<int>& degrees) {
  switch (node.op) {
    case Op::Constant: return 0;
    case Op::Input: return 1;
    case Op::Add:
    case Op::Subtract:
    case Op::Negate: return std::max(degrees[node.a], degrees[node.b]);
    case Op::Multiply:
    case Op::Square: return std::min(degrees[node.a] + degrees[node.b], aboveQuadratic);
    case Op::Divide: return degrees[node.b] == 0 ? degrees[node.a] : aboveQuadratic;
    default: return aboveQuadratic;
  }
}

bool isNeverNegative(const Node& node, const std::vector<bool>& earlier) {
  switch (node.op) {
    case Op::Constant: return node.constant >= 0;
    case Op::Square:
    case Op::Sqrt:
    case Op::Exp:
    case Op::Cosh:
    case Op::Sigmoid:
    case Op::Abs: return true;
    case Op::Add:
    case Op::Multiply:
    case Op::Divide:
    case Op::Min: return earlier[node.a] && earlier[node.b];
    case Op::Max:
    case Op::LogAddExp: return earlier[node.a] || earlier[node.b];
    case Op::Power: return earlier[node.a];
    default: return false;
  }
}

bool needsPositiveOperand(Expr y) {
  if (y.op() != Op::Power) return y.op() == Op::Log || y.op() == Op::Sqrt;
  const auto exponent = y.b().constant();
  return !exponent || *exponent != std::round(*exponent);
}

}  // namespace

bool isQuadratic(Expr value) {
  std::vector<int> degrees;
  for (const Node& node : value.graph->nodes()) degrees.push_back(degreeOf(node, degrees));
  return degrees[value.id] < aboveQuadratic;
}

Expr atKink(Expr value) {
  const std::vector<bool> needed = nodesNeededFor({&value, 1});
  Expr found = value.graph->constant(0);
  for (int id = 0; id <= value.id; ++id) {
    const Expr y{.graph = value.graph, .id = id};
    const bool isChoice = y.op() == Op::Min || y.op() == Op::Max;
    const bool isRoot = y.op() == Op::Sqrt;
    if (!needed[id] || !(isChoice || isRoot || y.op() == Op::Abs || y.op() == Op::Sign)) continue;
    found = record(Op::Max, found, record(Op::Within, isChoice ? y.a() - y.b() : isRoot ? y : y.a(), 1e-9));
  }
  return found;
}

Expr insideDomain(Expr value) {
  const std::vector<bool> needed = nodesNeededFor({&value, 1});
  std::vector<bool> neverNegative;
  Expr inside = value.graph->constant(1);
  for (int id = 0; id <= value.id; ++id) {
    const Expr y{.graph = value.graph, .id = id};
    neverNegative.push_back(isNeverNegative(y.node(), neverNegative));
    if (!needed[id]) continue;
    if (y.op() == Op::Asin || y.op() == Op::Acos) inside = inside * record(Op::Within, y.a(), 1.0);
    if (needsPositiveOperand(y) && !neverNegative[y.a().id]) inside = inside * record(Op::Less, 0.0, y.a());
  }
  return inside;
}

}  // namespace optlab
