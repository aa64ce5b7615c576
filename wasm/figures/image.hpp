#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace optlab {

/// Red in the lowest byte, then green, blue and alpha: a canvas's order in little-endian memory.
using Colour = std::uint32_t;
using Palette = std::vector<Colour>;

/// Top row first.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<Colour> pixels;

  static Image blank(int width, int height) {
    return {.width = width,
            .height = height,
            .pixels = std::vector<Colour>(static_cast<std::size_t>(width) * height)};
  }
  std::span<Colour> row(int y) {
    return std::span(pixels).subspan(static_cast<std::size_t>(y) * width, width);
  }
};

inline Colour mix(Colour from, Colour to, double share) {
  Colour result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    const double channel = std::lerp((from >> shift) & 0xFFU, (to >> shift) & 0xFFU, share);
    result |= static_cast<Colour>(std::lround(channel)) << shift;
  }
  return result;
}

/// The colour at `position` in [0, 1] along evenly spaced stops.
inline Colour along(const Palette& stops, double position) {
  const double scaled = position * static_cast<double>(stops.size() - 1);
  const auto below = std::min(static_cast<std::size_t>(scaled), stops.size() - 2);
  return mix(stops[below], stops[below + 1], scaled - static_cast<double>(below));
}

}  // namespace optlab
