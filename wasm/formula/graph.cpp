#include "formula/graph.hpp"

#include <bit>

namespace optlab {

Node Expr::node() const { return graph->nodes()[id]; }

std::optional<double> Expr::constant() const {
  return op() == Op::Constant ? std::optional(node().constant) : std::nullopt;
}

std::vector<Expr> Graph::inputs(int count, int first) {
  std::vector<Expr> result(count);
  for (int i = 0; i < count; ++i) result[i] = input(first + i);
  return result;
}

Expr Graph::intern(Node node) {
  const auto key = std::tuple(node.op, node.a, node.b, std::bit_cast<std::uint64_t>(node.constant));
  const auto [entry, isNew] = known_.try_emplace(key, static_cast<int>(nodes_.size()));
  if (isNew) nodes_.push_back(node);
  return {.graph = this, .id = entry->second};
}

std::vector<bool> nodesNeededFor(std::span<const Expr> results) {
  const auto& nodes = results.front().graph->nodes();
  std::vector<bool> needed(nodes.size());
  for (const Expr result : results) needed[result.id] = true;
  for (auto id = nodes.size(); id-- > 0;) {
    if (needed[id] && operandCount(nodes[id].op) > 0) needed[nodes[id].a] = needed[nodes[id].b] = true;
  }
  return needed;
}

Program::Program(std::span<const Expr> results, int inputCount) : inputCount(inputCount) {
  const auto& all = results.front().graph->nodes();
  const std::vector<bool> needed = nodesNeededFor(results);
  std::vector<int> renumbered(all.size());
  for (std::size_t id = 0; id < all.size(); ++id) {
    if (!needed[id]) continue;
    Node node = all[id];
    if (operandCount(node.op) > 0) {
      node.a = renumbered[node.a];
      node.b = renumbered[node.b];
    }
    renumbered[id] = static_cast<int>(nodes.size());
    nodes.push_back(node);
  }
  for (const Expr result : results) outputs.push_back(renumbered[result.id]);
}

Program composed(const Program& first, const Program& second) {
  Graph graph;
  std::vector<Expr> values = graph.inputs(first.inputCount);
  for (const Program* program : {&first, &second}) {
    std::vector<Expr> copies;
    for (Node node : program->nodes) {
      if (operandCount(node.op) > 0)
        std::tie(node.a, node.b) = std::pair(copies[node.a].id, copies[node.b].id);
      copies.push_back(node.op == Op::Input ? values[node.a] : graph.intern(node));
    }
    values.clear();
    for (const int output : program->outputs) values.push_back(copies[output]);
  }
  return {values, first.inputCount};
}

}  // namespace optlab
