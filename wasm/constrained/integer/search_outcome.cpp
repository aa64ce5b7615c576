// How a search ended, in words.
#include "constrained/integer/branch_and_bound.hpp"
#include "core/text.hpp"

namespace optlab {

Outcome BranchAndBound::outcome() const {
  const std::string nodes = counted(steps_, "node");
  const bool hasIncumbent = incumbent_.size() > 0;
  const std::string best = hasIncumbent ? text(model_->objectiveAt(incumbent_), 9) : "";
  if (open_.empty() && !child_) {
    if (hasIncumbent && hasUnboundedRelaxation_)
      return {Status::Unbounded, "Unbounded: the relaxation improves without limit, and " + text(incumbent_) +
                                     " shows that there are integer points to follow it."};
    if (hasIncumbent)
      return {Status::Optimal, "Optimal: the objective is " + best + ", proved with " + nodes + "."};
    if (std::isnan(relaxation_) && !hasUnboundedRelaxation_)
      return {Status::Infeasible, "Infeasible: no point meets the constraints, even with fractions allowed."};
    if (indivisibleRow_ >= 0)
      return {Status::Infeasible, "Infeasible: with whole numbers, the sum in " +
                                      model_->rows[indivisibleRow_].name +
                                      " only takes multiples that miss its right-hand side."};
    return {Status::Infeasible, "Infeasible: the relaxation has solutions, but " + nodes +
                                    (steps_ == 1 ? " shows" : " show") + " that none is whole."};
  }

  std::string state = hasIncumbent ? "the best integer point has " + best : "no integer point has been found";
  if (const double lowest = lowestBound(); std::isfinite(lowest)) {
    state += ", and none can be " + std::string(model_->maximise ? "above " : "below ") +
             text(inModelTerms(lowest), 9);
    const double units = std::ceil((lowest - 1e-9 * std::abs(lowest)) / objectiveUnit_ - 1e-4);
    if (objectiveUnit_ > 0 && units - lowest / objectiveUnit_ > 1e-3)
      state += ", which for a whole point means " + text(inModelTerms(units * objectiveUnit_), 9);
  }
  const std::string standing = "after " + nodes + " " + state + ".";
  if (steps_ >= settings_.nodes)
    return {Status::NodeLimit, "Reached the node limit: " + standing,
            Evidence{"nodes", static_cast<double>(steps_), static_cast<double>(settings_.nodes)}};
  if (seconds_ >= settings_.seconds)
    return {Status::TimeLimit, "Reached the time limit: " + standing,
            Evidence{"seconds", seconds_, settings_.seconds}};
  return {Status::Running, "Running: " + standing};
}

}  // namespace optlab
