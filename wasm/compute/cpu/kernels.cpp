#include "compute/cpu/kernels.hpp"

namespace optlab {

decltype(fastestTile) fastestTile = multiplyTile<tileRows>;
decltype(fastestSweep) fastestSweep = sweepGroup<float>;

}  // namespace optlab
