#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace optlab {

namespace threefry {

inline constexpr int rounds = 13;
inline constexpr std::array<int, 8> rotations{13, 15, 26, 6, 17, 29, 16, 24};
inline constexpr std::uint32_t parity = 0x1BD11BDA;

/// Round R and all that follow it, unrolled so that each rotation is by a constant.
template <int R, class Word>
[[gnu::always_inline]] inline void roundsFrom(Word& a, Word& b, const std::array<Word, 3>& keys) {
  constexpr int bits = rotations[R % 8];
  a += b;
  b = ((b << bits) | (b >> (32 - bits))) ^ a;
  if constexpr (R % 4 == 3) {
    constexpr std::uint32_t injection = R / 4 + 1;
    a += keys[injection % 3];
    b += keys[(injection + 1) % 3] + Word(injection);
  }
  if constexpr (R + 1 < rounds) roundsFrom<R + 1>(a, b, keys);
}

/// Threefry-2x32 (Salmon et al., 2011): turns the counter (a, b) into two random words. Thirteen rounds are
/// the fewest that pass BigCrush. It only adds, shifts and xors, so Word can be an integer, SIMD lanes, or
/// text on its way into a shader.
template <class Word>
[[gnu::always_inline]] inline void scramble(Word& a, Word& b, const Word& key0, const Word& key1) {
  a += key0;
  b += key1;
  roundsFrom<0, Word>(a, b, {key0, key1, key0 ^ key1 ^ Word(parity)});
}

}  // namespace threefry

/// Names a run of random pairs: those of elements `first`, `first + 1`, … at one step of one stream.
/// A pair depends on nothing else, so it is the same in any order of work and on any device.
struct NoiseSource {
  std::uint32_t seed = 0;
  std::uint32_t stream = 0;
  std::uint32_t step = 0;
  std::uint32_t first = 0;
};

/// Element i's pair goes to a[i] and b[i]. The spans have one length.
void fillNormal(NoiseSource source, std::span<float> a, std::span<float> b);
void fillUniform(NoiseSource source, std::span<float> a, std::span<float> b);  // on (0, 1]

}  // namespace optlab
