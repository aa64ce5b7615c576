#include "compute/tensor.hpp"

#include <ranges>

namespace optlab {

std::vector<int> Axis::offsets() const {
  const auto& [slow, middle, fast] = dimensions;
  std::vector<int> all;
  all.reserve(size());
  for (int i = 0; i < slow.size; ++i) {
    for (int j = 0; j < middle.size; ++j) {
      for (int k = 0; k < fast.size; ++k)
        all.push_back(i * slow.stride + j * middle.stride + k * fast.stride);
    }
  }
  return all;
}

bool Axis::hasStride(int stride) const {
  for (const Dimension& dimension : std::views::reverse(dimensions)) {
    if (dimension.size > 1 && dimension.stride != stride) return false;
    stride *= dimension.size;
  }
  return true;
}

}  // namespace optlab
