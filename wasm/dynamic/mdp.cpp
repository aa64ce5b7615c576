#include "dynamic/mdp.hpp"

#include <Eigen/LU>
#include <algorithm>

#include "core/draws.hpp"
#include "core/input_error.hpp"
#include "core/text.hpp"

namespace optlab {

void Mdp::check() const {
  const auto count = static_cast<int>(states.size());
  if (rewards.size() != count)
    throw InputError("rewards", "Give a reward for each of the " + counted(count, "state") + ".");
  if (transitions.cols() != count || transitions.rows() != count * std::ssize(actions))
    throw InputError("transitions", "Give " + counted(count * static_cast<int>(actions.size()), "row") +
                                        " of " + counted(count, "chance") +
                                        ": one for each state, for each action in turn.");
  std::vector<std::string> faults;
  for (Index row = 0; row < transitions.rows(); ++row) {
    const double sum = transitions.row(row).sum();
    if (std::abs(sum - 1) > 1e-9 || transitions.row(row).minCoeff() < 0)
      faults.push_back(inQuotes(actions[row / count]) + " in " + inQuotes(states[row % count]) + " (" +
                       text(sum, 10) + ")");
  }
  if (!faults.empty())
    throw InputError("transitions",
                     "The chances in a row must sum to 1. They do not for " + listed(faults) + ".");
}

std::vector<int> Mdp::absorbingStates() const {
  std::vector<int> absorbing;
  for (int s = 0; s < stateCount(); ++s) {
    if (transitions.col(s).reshaped(stateCount(), std::ssize(actions)).row(s).minCoeff() == 1)
      absorbing.push_back(s);
  }
  return absorbing;
}

/// Q(s, a) = Σ P(t | s, a) (reward(t) + γ V(t)), over the next states t.
Matrix Mdp::qValues(const Vector& values) const {
  const Vector expected = transitions * (rewards + discount * values);
  Matrix q = expected.reshaped(stateCount(), std::ssize(actions)).transpose();
  for (const int s : terminal) q.col(s).setZero();
  return q;
}

/// V = P (reward + γV) is linear in V.
Vector Mdp::valuesOf(const std::vector<int>& policy) const {
  Matrix chances(stateCount(), stateCount());
  for (Index s = 0; s < stateCount(); ++s) chances.row(s) = transitions.row(rowOf(policy[s], s));
  for (const int s : terminal) chances.row(s).setZero();
  Vector values = (Matrix::Identity(stateCount(), stateCount()) - discount * chances)
                      .partialPivLu()
                      .solve(chances * rewards);
  for (const int s : terminal) values[s] = 0;
  return values;
}

Matrix bestActions(const Matrix& qValues) {
  // A state's ties go by its own values. Those of others reach it only as rounding in the linear solve.
  const Eigen::RowVectorXd rounding =
      1e-11 * qValues.cwiseAbs().colwise().maxCoeff().array() + 1e-14 * qValues.cwiseAbs().maxCoeff();
  return ((qValues.rowwise() - (qValues.colwise().maxCoeff() - rounding)).array() >= 0).cast<double>();
}

std::vector<int> greedyPolicy(const Matrix& qValues) {
  const Matrix isBest = bestActions(qValues);
  std::vector<int> policy(qValues.cols());
  for (Index s = 0; s < qValues.cols(); ++s) {
    while (isBest(policy[s], s) == 0) ++policy[s];
  }
  return policy;
}

/// An episode is cut off once the discount has fallen to a millionth. An absorbing state's future is summed
/// exactly.
Episodes simulate(const Mdp& mdp, const std::vector<int>& policy, int start, int count, std::uint32_t seed) {
  constexpr Index drawsAtOnce = 1024;
  const Index states = mdp.stateCount();
  std::vector<bool> isTerminal(states);
  for (const int s : mdp.terminal) isTerminal[s] = true;
  Matrix chances(states, states);  // a column for each state
  for (Index s = 0; s < states; ++s) chances.col(s) = mdp.transitions.row(mdp.rowOf(policy[s], s));

  Draws draws(seed);
  Vector uniforms;
  Index used = 0;
  Episodes episodes{.sample = {start}, .returns = Vector::Zero(count)};
  for (int episode = 0; episode < count; ++episode) {
    double& total = episodes.returns[episode];
    double weight = 1;
    for (int s = start; !isTerminal[s] && weight > 1e-6;) {
      if (chances(s, s) == 1) {
        total += weight * mdp.rewards[s] / (1 - mdp.discount);
        break;
      }
      if (used % drawsAtOnce == 0) uniforms = draws.uniform(drawsAtOnce);
      double left = uniforms[used++ % drawsAtOnce];
      const auto row = chances.col(s);
      for (int next = 0; next < states && left > 0; ++next) {
        if (row[next] > 0) s = next;
        left -= row[next];
      }
      total += weight * mdp.rewards[s];
      weight *= mdp.discount;
      if (episode == 0 && episodes.sample.size() < 40) episodes.sample.push_back(s);
    }
  }
  episodes.mean = episodes.returns.mean();
  episodes.standardError =
      std::sqrt((episodes.returns.array() - episodes.mean).square().sum() / count / std::max(count - 1, 1));
  return episodes;
}

}  // namespace optlab
