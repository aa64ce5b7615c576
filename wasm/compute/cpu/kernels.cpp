#include "compute/cpu/kernels.hpp"

namespace optlab {

constinit decltype(fastestTile) fastestTile = multiplyTile<tileRows>;
constinit decltype(fastestSweep) fastestSweep = sweepRows<float>;

}  // namespace optlab
