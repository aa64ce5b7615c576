#pragma once

// A dispatch for each of Device's primitives. Sizes and constants are arguments, so a shader's text, and the
// pipeline compiled from it, stay the same when they change.
#include "compute/device.hpp"
#include "compute/gpu/plan.hpp"

namespace optlab {

Command mapDispatch(const Program& rule, Table table, Sweep sweep);
/// `then` is a map of `own`, done as soon as a row has its sums. It must change nothing that the sum reads.
Command pairDispatch(const PairSum& sum, Table own, Table others, const Program* then, Sweep sweep);
Command sumDispatch(const Program& terms, Table table, Buffer sums);
Command histogramDispatch(const Program& position, Table table, Buffer counts, int side);

}  // namespace optlab
