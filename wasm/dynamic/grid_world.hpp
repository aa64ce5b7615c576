#pragma once

#include "dynamic/mdp.hpp"

namespace optlab {

/// `rows` are of equal length, with . for floor, # for a wall, + for an exit that pays 1 and - for one that
/// pays −1. The states are the cells that are not walls, row by row, and the actions up, right, down and
/// left. A move goes to either side with chance slip / 2, and a wall or the edge leaves it where it was.
Mdp gridWorld(const std::vector<std::string>& rows, double slip, double floorReward, double discount);

}  // namespace optlab
