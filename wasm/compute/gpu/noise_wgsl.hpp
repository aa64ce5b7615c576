#pragma once

#include <string>

namespace optlab {

/// `fn normalPair(seed, stream, step, element) -> vec2f`, which gives what `fillNormal` does.
std::string normalPairWgsl();

}  // namespace optlab
