#include "inference/transport/network_simplex.hpp"

#include <algorithm>
#include <optional>
#include <xsimd/xsimd.hpp>

namespace optlab {
namespace {

/// The least of a[k] + b[k].
double leastSum(std::span<const double> a, const double* b) {
  using Batch = xsimd::batch<double>;
  const auto sumsAt = [&](std::size_t k) {
    return Batch::load_unaligned(&a[k]) + Batch::load_unaligned(b + k);
  };
  Batch lanes(HUGE_VAL);
  std::size_t k = 0;
  for (; k + 2 * Batch::size <= a.size(); k += 2 * Batch::size)
    lanes = xsimd::min(lanes, xsimd::min(sumsAt(k), sumsAt(k + Batch::size)));
  double least = xsimd::reduce_min(lanes);
  for (; k < a.size(); ++k) least = std::min(least, a[k] + b[k]);
  return least;
}

/// The simplex method, where a basis is a tree of routes over the sources, the sinks and an extra root. At
/// first all mass goes by way of the root, at a price that no real route has.
class NetworkSimplex {
 public:
  explicit NetworkSimplex(const TransportProblem& problem)
      : problem_(problem),
        sources_(static_cast<int>(problem.sources.size())),
        sinks_(static_cast<int>(problem.sinks.size())),
        root_(sources_ + sinks_),
        nodes_(root_ + 1),
        prices_(root_ + 1) {
    const double dear = problem.costBound() > 0 ? 2 * problem.costBound() : 1;
    tolerance_ = 1e-13 * dear;
    for (int node = 0; node < root_; ++node) {
      attach(node, root_, isSource(node) ? problem.sources.mass[node] : problem.sinks.mass[node - sources_],
             isSource(node) ? 0 : dear);
      reprice(node);
    }
  }

  bool step() {
    const auto route = bargain();
    if (route) pivot(route->first, route->second);
    return route.has_value();
  }

  ExactPlan plan() const {
    ExactPlan exact{Matrix::Zero(sources_, sinks_)};
    for (int node = 0; node < root_; ++node) {
      const Node& each = nodes_[node];
      if (each.parent == root_ || each.flow < 1e-15) continue;
      exact.plan(std::min(node, each.parent), std::max(node, each.parent) - sources_) = each.flow;
      exact.cost += each.flow * each.cost;
    }
    return exact;
  }

 private:
  /// `flow` and `cost` are of the route to its parent, which leaves a source and enters a sink.
  struct Node {
    int parent = -1;
    int depth = 0;
    double flow = 0;
    double cost = 0;
    std::vector<int> children;
  };

  bool isSource(int node) const { return node < sources_; }

  /// The route that is most below its price, from the next source that has any.
  std::optional<std::pair<int, int>> bargain() {
    for (int tried = 0; tried < sources_; ++tried) {
      const int source = next_ = (next_ + 1) % sources_;
      const auto costs = problem_.storedCostsFrom(source);
      const double least = leastSum(costs, &prices_[sources_]);
      if (!(least < prices_[source] - tolerance_)) continue;
      int sink = 0;
      while (costs[sink] + prices_[sources_ + sink] != least) ++sink;
      return std::pair(source, sources_ + sink);
    }
    return {};
  }

  /// The new route closes a cycle. Mass goes round it until a route runs dry, and that one leaves. Of
  /// several, it is the last on the way round from the top, which rules out cycling (Cunningham, 1976).
  void pivot(int source, int sink) {
    int top = source;
    for (int other = sink; top != other;) {
      int& deeper = nodes_[top].depth > nodes_[other].depth ? top : other;
      deeper = nodes_[deeper].parent;
    }
    double amount = HUGE_VAL;
    int leaving = -1;
    for (const int end : {source, sink}) {
      for (int node = end; node != top; node = nodes_[node].parent) {
        const double flow = nodes_[node].flow;
        if (isSource(node) == isSource(end) && (flow < amount || (flow == amount && end == sink)))
          std::tie(amount, leaving) = std::pair(flow, node);
      }
    }
    for (const int end : {source, sink}) {
      for (int node = end; node != top; node = nodes_[node].parent)
        nodes_[node].flow += isSource(node) == isSource(end) ? -amount : amount;
    }

    // The branch that was cut off now hangs from the new route, so the path up to the cut turns over.
    const int first = isSource(leaving) ? source : sink;
    int parent = source + sink - first;
    double cost = problem_.storedCostsFrom(source)[sink - sources_];
    for (int node = first; parent != leaving;) {
      const auto old = std::tuple(nodes_[node].parent, nodes_[node].flow, nodes_[node].cost);
      std::erase(nodes_[nodes_[node].parent].children, node);
      attach(node, parent, amount, cost);
      parent = node;
      std::tie(node, amount, cost) = old;
    }
    reprice(first);
  }

  void attach(int node, int parent, double flow, double cost) {
    nodes_[parent].children.push_back(node);
    std::tie(nodes_[node].parent, nodes_[node].flow, nodes_[node].cost) = std::tuple(parent, flow, cost);
  }

  /// On each route of the tree, the source's price less the sink's is the cost.
  void reprice(int node) {
    Node& each = nodes_[node];
    each.depth = nodes_[each.parent].depth + 1;
    prices_[node] = prices_[each.parent] + (isSource(node) ? each.cost : -each.cost);
    for (const int child : each.children) reprice(child);
  }

  const TransportProblem& problem_;
  int sources_;
  int sinks_;
  int root_;
  std::vector<Node> nodes_;
  std::vector<double> prices_;
  double tolerance_ = 0;
  int next_ = 0;
};

}  // namespace

ExactPlan solveExactly(const TransportProblem& problem) {
  NetworkSimplex simplex(problem);
  while (simplex.step()) {
  }
  return simplex.plan();
}

}  // namespace optlab
