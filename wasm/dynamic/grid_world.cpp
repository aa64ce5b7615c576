#include "dynamic/grid_world.hpp"

#include <array>

#include "core/input_error.hpp"

namespace optlab {

Mdp gridWorld(const std::vector<std::string>& rows, double slip, double floorReward, double discount) {
  const auto height = static_cast<int>(rows.size());
  const auto width = static_cast<int>(rows[0].size());
  Mdp mdp{.actions = {"up", "right", "down", "left"}, .discount = discount};
  Eigen::MatrixXi stateAt = Eigen::MatrixXi::Constant(height + 2, width + 2, -1);  // with a border of walls
  std::vector<std::array<int, 2>> cells;
  for (int r = 1; r <= height; ++r) {
    for (int c = 1; c <= width; ++c) {
      if (rows[r - 1][c - 1] == '#') continue;
      stateAt(r, c) = static_cast<int>(cells.size());
      cells.push_back({r, c});
      mdp.states.push_back(static_cast<char>('a' + c - 1) + std::to_string(r));
    }
  }
  if (cells.empty()) throw InputError("grid", "It needs a cell that is not a wall.");

  constexpr std::array<std::array<int, 2>, 4> moves{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};
  const auto count = static_cast<int>(cells.size());
  mdp.rewards.resize(count);
  mdp.transitions.setZero(std::ssize(moves) * count, count);
  for (int s = 0; s < count; ++s) {
    const auto [r, c] = cells[s];
    const char kind = rows[r - 1][c - 1];
    mdp.rewards[s] = kind == '+' ? 1 : kind == '-' ? -1 : floorReward;
    if (kind != '.') mdp.terminal.push_back(s);
    for (int action = 0; action < 4; ++action) {
      for (const int turn : {0, 1, 3}) {
        const auto [down, right] = moves[(action + turn) % 4];
        const int next = kind == '.' ? stateAt(r + down, c + right) : s;
        mdp.transitions(mdp.rowOf(action, s), next < 0 ? s : next) += turn == 0 ? 1 - slip : slip / 2;
      }
    }
  }
  return mdp;
}

}  // namespace optlab
