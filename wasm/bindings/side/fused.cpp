// The side module that fused.hpp links in.
#include <emscripten/em_macros.h>

#include "compute/cpu/kernels.hpp"

extern "C" {

EMSCRIPTEN_KEEPALIVE void tile(const float* a, const float* b, int depth, const float* start, float* result,
                               const int* rows, int count) {
  optlab::multiplyTile<optlab::tileRows>(a, b, depth, start, result, rows, count);
}

EMSCRIPTEN_KEEPALIVE void sweep(const float* matrix, int groups, int size, const float* p, const float* v,
                                float* u, float* sums) {
  optlab::sweepRows(matrix, groups, size, p, v, u, sums);
}
}
