#pragma once

#include <xsimd/xsimd.hpp>

namespace optlab {

using Lanes = xsimd::batch<float>;
using WordLanes = xsimd::batch<std::uint32_t>;
using IntLanes = xsimd::batch<std::int32_t>;

}  // namespace optlab
