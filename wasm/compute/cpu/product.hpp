#pragma once

#include "compute/operations.hpp"

namespace optlab {

/// A product with its addresses worked out.
class CpuProduct {
 public:
  explicit CpuProduct(const Product& product);

  /// Blocked for the caches, with a tile of the result kept in SIMD registers.
  void operator()(float* memory) const;
  /// The plain sums.
  void operator()(double* memory) const;

 private:
  Product product_;
  std::vector<int> aRows_;
  std::vector<int> aColumns_;
  std::vector<int> bRows_;
  std::vector<int> bColumns_;
  std::vector<int> resultRows_;
};

}  // namespace optlab
