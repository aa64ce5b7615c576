#include "compute/device.hpp"

namespace optlab {

Buffer Device::allocate(int words) {
  buffers_.emplace_back(words);
  return {.id = static_cast<int>(buffers_.size()) - 1};
}

std::vector<double> Device::totals(Buffer sums) {
  const auto partials = host(sums);
  std::vector<double> result(partials.size() / partialSums);
  for (std::size_t i = 0; i < partials.size(); ++i) result[i / partialSums] += partials[i];
  return result;
}

}  // namespace optlab
