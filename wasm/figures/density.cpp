#include "figures/density.hpp"

#include <algorithm>

namespace optlab {

Image shadeDensity(std::span<const std::uint32_t> counts, int side, const Palette& ramp) {
  // The scale is the count that a typical particle finds in its own cell, Σc² / Σc. Unlike the largest
  // count, it does not flicker from frame to frame.
  std::uint64_t sum = 0;
  std::uint64_t sumOfSquares = 0;
  for (const std::uint64_t count : counts) {
    sum += count;
    sumOfSquares += count * count;
  }
  Image image = Image::blank(side, side);
  if (sum == 0) return image;

  constexpr std::uint32_t shades = 256;
  Palette table(shades + 1);
  for (std::uint32_t shade = 1; shade <= shades; ++shade)
    table[shade] = along(ramp, std::pow(shade / double{shades}, 0.7));
  const auto perCount =
      static_cast<float>(shades / (2.0 * static_cast<double>(sumOfSquares) / static_cast<double>(sum)));
  std::ranges::transform(counts, image.pixels.begin(), [&](std::uint32_t count) {
    return count == 0 ? 0
                      : table[std::min(static_cast<std::uint32_t>(static_cast<float>(count) * perCount) + 1,
                                       shades)];
  });
  return image;
}

}  // namespace optlab
