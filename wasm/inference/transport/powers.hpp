#pragma once

#include <xsimd/xsimd.hpp>

#include "core/linear_algebra.hpp"

namespace optlab {

/// eˣ worked out in `Real`, and 0 at or below `faintest`.
template <class Real>
Vector powersOf(const Vector& exponents, double faintest) {
  using Batch = xsimd::batch<Real>;
  Eigen::VectorX<Real> powers = Eigen::VectorX<Real>::Zero(exponents.size() + Index{Batch::size});
  powers.head(exponents.size()) = exponents.cwiseMax(faintest).cast<Real>();
  for (Index k = 0; k < exponents.size(); k += Batch::size) {
    const Batch each = Batch::load_unaligned(&powers[k]);
    xsimd::select(each > static_cast<Real>(faintest), xsimd::exp(each), Batch(0)).store_unaligned(&powers[k]);
  }
  return powers.head(exponents.size()).template cast<double>();
}

}  // namespace optlab
