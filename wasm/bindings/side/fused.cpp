// The side module that fused.hpp links in.
#include <emscripten/em_macros.h>

#include "compute/cpu/kernels.hpp"

extern "C" {

EMSCRIPTEN_KEEPALIVE void tile(const float* a, const float* b, int depth, const float* start, float* result,
                               const int* rows, int count) {
  optlab::multiplyTile<optlab::tileRows>(a, b, depth, start, result, rows, count);
}

EMSCRIPTEN_KEEPALIVE void sweep(const float* group, const float* next, const float* v, float* sums, int size,
                                float* factors) {
  optlab::sweepGroup(group, next, v, sums, size, factors);
}
}
