#pragma once

#include "constrained/model.hpp"
#include "core/window.hpp"

namespace optlab {

// A model of two variables, as a picture.

/// Holds the origin, the feasible region's corners, and a piece of each row's line that is not far off.
Window windowAround(const LinearModel& model);

/// The corners, in order, of the feasible part of a window.
Matrix feasibleCorners(const LinearModel& model, Window window);

/// The same, for the part where the objective has this value.
Matrix cornersAtLevel(LinearModel model, Window window, double level);

/// The two ends, as rows, of the line normal · p = level within a window; no rows if it misses.
Matrix lineWithin(const Vector& normal, double level, Window window);

/// The feasible points of a window with whole values in the integer variables, as segments (x, y, x, y):
/// single points if both are integer. None if there would be too many to see.
Matrix latticeWithin(const LinearModel& model, Window window);

}  // namespace optlab
