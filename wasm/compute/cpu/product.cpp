#include "compute/cpu/product.hpp"

#include <algorithm>
#include <span>

#include "compute/cpu/kernels.hpp"
#include "core/aligned.hpp"
#include "core/lanes.hpp"

namespace optlab {
namespace {

using Offsets = std::span<const int>;

// A block of a stays in the second-level cache.
constexpr int blockWords = 36'000;
// Of multiplications, from which a product counts as large.
constexpr double manyTerms = 3e6;

template <std::size_t Length>
bool isRun(Offsets offsets, std::size_t at) {
  if (at + Length > offsets.size()) return false;
  for (std::size_t k = 1; k < Length; ++k) {
    if (offsets[at + k] != offsets[at + k - 1] + 1) return false;
  }
  return true;
}

/// Copies each row's sixteen entries, which are a cache line.
void copyLines(const float* from, Offsets rows, float* to, std::size_t stride) {
  for (const int row : rows) {
    const auto load = [&](int k) { return Lanes::load_unaligned(from + row + k); };
    const std::array line{load(0), load(4), load(8), load(12)};
    for (std::size_t k = 0; k < 4; ++k) line[k].store_unaligned(to + 4 * k);
    to += stride;
  }
}

/// to[i · stride + j] = from[rows[i] + columns[j]], four by four wherever the source has no gaps in either
/// direction.
void pack(const float* from, Offsets rows, Offsets columns, float* to, std::size_t stride) {
  for (; isRun<16>(columns, 0); columns = columns.subspan(16), to += 16)
    copyLines(from + columns[0], rows, to, stride);
  if (columns.empty()) return;
  const auto oneByOne = [&](std::size_t i, std::size_t count, std::size_t j, std::size_t width) {
    for (std::size_t c = j; c < j + width; ++c) {
      for (std::size_t r = i; r < i + count; ++r) to[r * stride + c] = from[rows[r] + columns[c]];
    }
  };
  // Sixteen rows are a cache line of a transposed source.
  for (std::size_t first = 0; first < rows.size(); first += 16) {
    const std::size_t last = std::min(first + 16, rows.size());
    unsigned runs = 0;
    for (std::size_t i = first; i < last; i += 4)
      runs |= static_cast<unsigned>(isRun<4>(rows, i)) << (i - first);
    for (std::size_t j = 0; j < columns.size(); j += 4) {
      if (isRun<4>(columns, j)) {
        const float* source = from + columns[j];
        for (std::size_t i = first; i < last; ++i)
          Lanes::load_unaligned(source + rows[i]).store_unaligned(to + i * stride + j);
        continue;
      }
      for (std::size_t i = first; i < last; i += 4) {
        if (((runs >> (i - first)) & 1U) == 0 || j + 4 > columns.size()) {
          oneByOne(i, std::min<std::size_t>(4, last - i), j, std::min<std::size_t>(4, columns.size() - j));
          continue;
        }
        const auto load = [&](std::size_t k) {
          return Lanes::load_unaligned(from + rows[i] + columns[j + k]);
        };
        std::array block{load(0), load(1), load(2), load(3)};
        xsimd::transpose(block.data(), block.data() + 4);
        for (std::size_t k = 0; k < 4; ++k) block[k].store_unaligned(to + (i + k) * stride + j);
      }
    }
  }
}

/// A tile that is narrower than the kernel's goes through a copy.
void multiplyEdge(decltype(fastestTile) kernel, const float* a, const float* b, int depth, const float* start,
                  float* result, const int* rows, int count, int width) {
  constexpr std::array places{0, tileColumns, 2 * tileColumns, 3 * tileColumns, 4 * tileColumns};
  std::array<float, places.size() * tileColumns> copy{};
  for (int r = 0; r < count && start == nullptr; ++r) std::copy_n(result + rows[r], width, &copy[places[r]]);
  kernel(a, b, depth, start, copy.data(), places.data(), count);
  for (int r = 0; r < count; ++r) std::copy_n(&copy[places[r]], width, result + rows[r]);
}

void addColumnSums(const float* strip, int depth, float* sums, int width, bool isFirst) {
  std::array<Lanes, stripColumns / 4> totals{0.0F, 0.0F, 0.0F, 0.0F};
  for (int k = 0; k < depth; ++k, strip += stripColumns) {
    for (std::size_t v = 0; v < totals.size(); ++v) totals[v] += Lanes::load_unaligned(strip + 4 * v);
  }
  for (int j = 0; j < width; ++j) sums[j] = (isFirst ? 0 : sums[j]) + totals[j / 4].get(j % 4);
}

}  // namespace

CpuProduct::CpuProduct(const Product& product)
    : product_(product),
      aRows_(product.a.rows.offsets()),
      aColumns_(product.a.columns.offsets()),
      bRows_(product.b.rows.offsets()),
      bColumns_(product.b.columns.offsets()),
      resultRows_(product.result.rows.offsets()) {}

void CpuProduct::operator()(float* memory) const {
  static thread_local AlignedVector<float> block(std::size_t{2} * blockWords +
                                                 std::size_t{tileRows} * blockStride);
  static thread_local AlignedVector<float> strip(std::size_t{mostDepth} * stripColumns);
  const auto& [a, b, result, bias, columnSums] = product_;
  const auto [m, n, whole] = std::tuple(a.rows.size(), b.columns.size(), a.columns.size());
  // Of a shallow block only part of each row is used, so twice as many fit.
  const int blockRows = (whole > mostDepth / 2 ? 1 : 2) * blockWords / blockStride / tileRows * tileRows;
  const auto tall = 1.0 * m * n * whole >= manyTerms ? fastestTile : multiplyTile<tileRows>;

  for (int k = 0; k < whole; k += mostDepth) {
    const int depth = std::min(mostDepth, whole - k);
    for (int top = 0; top < m; top += blockRows) {
      const int height = std::min(blockRows, m - top);
      pack(memory + a.offset, Offsets(aRows_).subspan(top, height), Offsets(aColumns_).subspan(k, depth),
           block.data(), blockStride);
      for (int left = 0; left < n; left += stripColumns) {
        const int width = std::min(stripColumns, n - left);
        if (width < stripColumns) std::fill_n(strip.begin(), depth * stripColumns, 0.0F);
        pack(memory + b.offset, Offsets(bRows_).subspan(k, depth), Offsets(bColumns_).subspan(left, width),
             strip.data(), stripColumns);
        if (columnSums && top == 0)
          addColumnSums(strip.data(), depth, memory + columnSums->offset + left, width, k == 0);
        std::array<float, stripColumns> start{};
        if (bias) std::copy_n(memory + bias->offset + left, width, start.begin());
        for (int i = 0; i < height; i += tileRows) {
          const int count = std::min(tileRows, height - i);
          const auto kernel = count > 3 ? tall : multiplyTile<3>;
          const float* rows = &block[static_cast<std::size_t>(i) * blockStride];
          for (int j = 0; j < width; j += tileColumns) {
            const float* from = k == 0 ? &start[j] : nullptr;
            float* to = memory + result.offset + left + j;
            if (width - j >= tileColumns) {
              kernel(rows, &strip[j], depth, from, to, &resultRows_[top + i], count);
            } else {
              multiplyEdge(kernel, rows, &strip[j], depth, from, to, &resultRows_[top + i], count, width - j);
            }
          }
        }
      }
    }
  }
}

void CpuProduct::operator()(double* memory) const {
  const auto& [a, b, result, bias, columnSums] = product_;
  for (std::size_t j = 0; j < bColumns_.size(); ++j) {
    const auto entryOfB = [&](std::size_t k) { return memory[b.offset + bRows_[k] + bColumns_[j]]; };
    for (std::size_t i = 0; i < aRows_.size(); ++i) {
      double sum = bias ? memory[bias->offset + j] : 0;
      for (std::size_t k = 0; k < bRows_.size(); ++k)
        sum += memory[a.offset + aRows_[i] + aColumns_[k]] * entryOfB(k);
      memory[result.offset + resultRows_[i] + j] = sum;
    }
    if (!columnSums) continue;
    double& sum = memory[columnSums->offset + j] = 0;
    for (std::size_t k = 0; k < bRows_.size(); ++k) sum += entryOfB(k);
  }
}

}  // namespace optlab
