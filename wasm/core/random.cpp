#include "core/random.hpp"

#include <algorithm>
#include <numbers>

#include "core/lanes.hpp"

namespace optlab {
namespace {

// The work is done in short passes over a block, so that each loop's constants fit in registers and its
// chain of dependent operations is short enough for the processor to overlap iterations.
constexpr std::size_t blockSize = 256;

template <class T>
struct alignas(64) Block : std::array<T, blockSize> {};

/// V8 rebuilds a literal vector at each use, even inside a loop. One that it cannot see through stays put.
template <class T>
xsimd::batch<T> pinned(T value) {
  const volatile T opaque = value;
  return xsimd::batch<T>(opaque);
}

void fillWords(NoiseSource source, std::size_t count, Block<std::uint32_t>& a, Block<std::uint32_t>& b) {
  std::array<std::uint32_t, WordLanes::size> firstElements{};
  for (std::uint32_t k = 0; k < firstElements.size(); ++k) firstElements[k] = source.first + k;
  WordLanes element = WordLanes::load_unaligned(firstElements.data());
  const WordLanes stride = pinned<std::uint32_t>(WordLanes::size);
  const WordLanes seed(source.seed);
  const WordLanes stream(source.stream);
  const WordLanes step(source.step);
  for (std::size_t i = 0; i < count; i += WordLanes::size, element += stride) {
    WordLanes x = element;
    WordLanes y = step;
    threefry::scramble(x, y, seed, stream);
    x.store_aligned(&a[i]);
    y.store_aligned(&b[i]);
  }
}

/// (top 31 bits + ½) / 2³¹
void toUniform(const Block<std::uint32_t>& words, std::size_t count, Block<float>& out) {
  const Lanes half = pinned(0.5F);
  const Lanes scale = pinned(0x1p-31F);
  for (std::size_t i = 0; i < count; i += Lanes::size) {
    const auto bits = xsimd::bitwise_cast<std::int32_t>(WordLanes::load_aligned(&words[i]) >> 1);
    ((xsimd::to_float(bits) + half) * scale).store_aligned(&out[i]);
  }
}

/// u ↦ √(−2 log u). With u = 2ᵉ m, m in [√½, √2) and s = (m − 1)/(m + 1): log m = 2(s + s³/3 + s⁵/5 + s⁷/7).
void toRadius(Block<float>& values, std::size_t count) {
  const IntLanes rootHalf = pinned<std::int32_t>(0x3F3504F3);
  const Lanes one = pinned(1.0F);
  const Lanes perOctave = pinned(-2 * std::numbers::ln2_v<float>);
  const std::array series{pinned(-4.0F), pinned(-4.0F / 3), pinned(-4.0F / 5), pinned(-4.0F / 7)};
  for (std::size_t i = 0; i < count; i += Lanes::size) {
    const auto bits = xsimd::bitwise_cast<std::int32_t>(Lanes::load_aligned(&values[i]));
    const IntLanes exponent = (bits - rootHalf) >> 23;
    const auto m = xsimd::bitwise_cast<float>(bits - (exponent << 23));
    const Lanes s = (m - one) / (m + one);
    const Lanes s2 = s * s;
    const Lanes sum = (series[0] + series[1] * s2) + (series[2] + series[3] * s2) * (s2 * s2);
    xsimd::sqrt(xsimd::to_float(exponent) * perOctave + s * sum).store_aligned(&values[i]);
  }
}

/// (r, word) ↦ r (cos θ, sin θ), where θ = π w / 2³¹ for the word w read as signed.
/// Taylor's series give the sine and cosine of θ/4, and the angle is doubled twice.
void toPair(Block<float>& radius, const Block<std::uint32_t>& words, std::size_t count,
            Block<float>& second) {
  const Lanes scale = pinned(std::numbers::pi_v<float> * 0x1p-33F);
  const Lanes one = pinned(1.0F);
  const std::array series{pinned(-1.0F / 6), pinned(1.0F / 120), pinned(-1.0F / 5040), pinned(1.0F / 362880)};
  for (std::size_t i = 0; i < count; i += Lanes::size) {
    const Lanes t =
        xsimd::to_float(xsimd::bitwise_cast<std::int32_t>(WordLanes::load_aligned(&words[i]))) * scale;
    const Lanes t2 = t * t;
    const Lanes sine =
        t + (t * t2) * ((series[0] + series[1] * t2) + (series[2] + series[3] * t2) * (t2 * t2));
    const Lanes sine2 = sine * sine;
    const Lanes halfSine = (sine + sine) * xsimd::sqrt(one - sine2);
    const Lanes halfCosine = one - (sine2 + sine2);
    const Lanes r = Lanes::load_aligned(&radius[i]);
    const Lanes shared = (r + r) * halfSine;
    (r - shared * halfSine).store_aligned(&radius[i]);
    (shared * halfCosine).store_aligned(&second[i]);
  }
}

template <class Transform>
void fill(NoiseSource source, std::span<float> a, std::span<float> b, Transform transform) {
  std::array<Block<std::uint32_t>, 2> words;
  std::array<Block<float>, 2> values;
  for (std::size_t at = 0; at < a.size(); at += blockSize, source.first += blockSize) {
    const std::size_t count = std::min(blockSize, a.size() - at);
    fillWords(source, count, words[0], words[1]);
    toUniform(words[0], count, values[0]);
    transform(values[0], words[1], count, values[1]);
    std::copy_n(values[0].begin(), count, &a[at]);
    std::copy_n(values[1].begin(), count, &b[at]);
  }
}

}  // namespace

void fillNormal(NoiseSource source, std::span<float> a, std::span<float> b) {
  fill(source, a, b, [](auto& first, const auto& words, std::size_t count, auto& second) {
    toRadius(first, count);  // Box and Muller's transform
    toPair(first, words, count, second);
  });
}

void fillUniform(NoiseSource source, std::span<float> a, std::span<float> b) {
  fill(source, a, b, [](auto& /*first*/, const auto& words, std::size_t count, auto& second) {
    toUniform(words, count, second);
  });
}

}  // namespace optlab
