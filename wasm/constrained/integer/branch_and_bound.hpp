#pragma once

#include <optional>

#include "constrained/integer/branching.hpp"
#include "core/trace.hpp"

namespace optlab {

/// `Auto` is the textbook's way, best bound and most fractional, for a small model. For the rest it is best
/// bound with dives, and pseudocosts.
enum class SearchOrder : std::uint8_t { Auto, Best, Depth };
enum class BranchRule : std::uint8_t { Auto, Fractional, Pseudocost };

constexpr auto namesOf(SearchOrder /*tag*/) {
  return std::to_array<std::string_view>({"auto", "best", "depth"});
}
constexpr auto namesOf(BranchRule /*tag*/) {
  return std::to_array<std::string_view>({"auto", "fractional", "pseudocost"});
}

struct SearchSettings {
  SearchOrder order = SearchOrder::Auto;
  BranchRule branching = BranchRule::Auto;
  int nodes = 1'000'000;
  double seconds = infinity;
};

enum class Fate : std::uint8_t { Open, Branched, Integer, Infeasible, Pruned };

constexpr auto namesOf(Fate /*tag*/) {
  return std::to_array<std::string_view>({"open", "branched", "integer", "infeasible", "pruned"});
}

/// A node of the recorded tree.
struct TreeNode {
  int parent = -1;
  /// What it adds to its parent: that variable is at least, or at most, `limit`.
  int variable = -1;
  bool isUp = false;
  double limit = 0;
  Fate fate = Fate::Open;
  int step = 0;      // at which it was solved; 0 if it was not
  double bound = 0;  // its relaxation's objective, or until it is solved its parent's
  Vector point;      // the relaxation's solution, in a small model
};

/// Branch and bound. A step solves one node, by dual pivots from its parent's basis.
class BranchAndBound {
 public:
  BranchAndBound(std::shared_ptr<const LinearModel> model, SearchSettings settings);

  /// It may return early, having spent the time on the root's pivots.
  void advance(int count);
  int steps() const { return steps_; }
  bool ended() const;
  Outcome outcome() const;

  const LinearModel& model() const { return *model_; }
  /// The best integer point so far; empty if there is none.
  const Vector& incumbent() const { return incumbent_; }
  /// No integer point is better than this.
  double bound() const;
  /// The objective with integrality dropped; NaN if that has no optimum.
  double relaxation() const { return relaxation_; }
  int pivots() const { return simplex_.pivotCount(); }
  /// The first nodes that were made.
  const std::vector<TreeNode>& tree() const { return tree_; }
  /// Rows of step, bound and incumbent's objective.
  Matrix history() const;

 private:
  /// A variable's bounds, on top of the changes before it.
  struct Change {
    int previous;
    int variable;
    double lower;
    double upper;
  };

  /// An open node. Objectives here are the simplex method's: minimised, and without the constant.
  struct Node {
    double bound = -infinity;
    int number = 0;
    int change = -1;
    Candidate origin;
    bool isUp = false;
    std::shared_ptr<const Basis> basis;
  };

  struct Visit {
    int step;
    double bound;
    double incumbent;
  };

  void step();
  Node takeNext();
  void enter(const Node& node);
  std::vector<Candidate> fractionalVariables(double tolerance) const;
  bool acceptRounded();
  void branch(const Node& node, std::vector<Candidate> candidates);
  int fixByReducedCost(int change);
  void push(Node node);
  void pruneOpenNodes();
  void close(const Node& node, Fate fate);
  bool comesLater(const Node& a, const Node& b) const;
  bool solveRoot();
  void tightenRoot();
  double lowestOpenBound() const;
  /// `bound`, in terms of the minimisation that is solved.
  double lowestBound() const;
  double inModelTerms(double objective) const { return model_->sign() * objective + model_->constant; }

  std::shared_ptr<const LinearModel> model_;
  SearchSettings settings_;
  std::vector<int> integers_;
  Simplex simplex_;
  Simplex probe_;
  Pseudocosts pseudocosts_;
  double objectiveUnit_;
  bool isEndless_ = false;  // some integer variable has no bound
  int indivisibleRow_ = -1;

  std::vector<Node> open_;     // a heap
  std::optional<Node> child_;  // the next of a dive, for which the simplex method is already in place
  std::vector<Change> changes_;
  int diveLength_ = 0;
  int made_ = 1;
  int steps_ = 0;
  double seconds_ = 0;

  Vector incumbent_;
  double best_ = infinity;
  double cutoff_ = infinity;  // a node must be below this to matter
  double relaxation_ = NAN;
  /// If so, any integer point shows that the model is unbounded too, and the search is only for one.
  bool hasUnboundedRelaxation_ = false;

  std::vector<TreeNode> tree_;
  Trace<Visit> history_;
};

}  // namespace optlab
