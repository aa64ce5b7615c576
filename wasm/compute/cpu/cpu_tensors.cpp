#include "compute/cpu/cpu_tensors.hpp"

#include <algorithm>

#include "compute/cpu/product.hpp"
#include "core/lanes.hpp"
#include "core/random.hpp"

namespace optlab {
namespace {

/// A map, row by row, or as one long row if nothing has gaps.
template <class Scalar>
class CpuMap {
 public:
  explicit CpuMap(const Map& map) : inputs_(map.inputs.size()), columns_(map.outputs[0].columns.size()) {
    if constexpr (std::is_same_v<Scalar, float>) {
      kernel_ = map.inSingle;
    } else {
      kernel_ = map.inDouble;
    }
    std::vector<Tensor> all = map.inputs;
    all.append_range(map.outputs);
    const auto isSpread = [&](const Tensor& each) {
      return each.columns.hasStride(0) && (columns_ > 1 || each.rows.hasStride(0));
    };
    const bool isFlat = std::ranges::all_of(
        all, [&](const Tensor& each) { return each.rows.hasStride(isSpread(each) ? 0 : columns_); });
    const std::size_t rows = isFlat ? 1 : all[0].rows.size();
    starts_.resize(rows * all.size());
    for (std::size_t k = 0; k < all.size(); ++k) {
      masks_.push_back(k < inputs_ && isSpread(all[k]) ? 0 : -1);
      const std::vector<int> offsets = isFlat ? std::vector{0} : all[k].rows.offsets();
      for (std::size_t row = 0; row < rows; ++row)
        starts_[row * all.size() + k] = all[k].offset + offsets[row];
    }
    if (isFlat) columns_ = map.outputs[0].size();
    places_.resize(all.size());
    spare_.resize(all.size());
  }

  void operator()(Scalar* memory) {
    const std::size_t count = places_.size();
    const int rest = columns_ % width;
    const int whole = columns_ - rest;
    for (const int* start = starts_.data(); start != starts_.data() + starts_.size(); start += count) {
      for (std::size_t k = 0; k < count; ++k) {
        places_[k] = memory + start[k];
        if (masks_[k] != 0) continue;
        spare_[k].fill(*places_[k]);
        places_[k] = spare_[k].data();
      }
      kernel_(places_.data(), masks_.data(), places_.data() + inputs_, whole);
      if (rest == 0) continue;
      for (std::size_t k = 0; k < count; ++k) {
        if (masks_[k] != 0) std::copy_n(places_[k] + whole, rest, spare_[k].begin());
        places_[k] = spare_[k].data();
      }
      kernel_(places_.data(), masks_.data(), places_.data() + inputs_, width);
      for (std::size_t k = inputs_; k < count; ++k) std::copy_n(places_[k], rest, memory + start[k] + whole);
    }
  }

 private:
  static constexpr int width = Lanes::size;

  Kernel<Scalar> kernel_;
  std::size_t inputs_;
  int columns_;
  std::vector<int> starts_;  // for each row, of each input and output
  std::vector<int> masks_;
  std::vector<Scalar*> places_;
  std::vector<std::array<Scalar, width>> spare_;
};

}  // namespace

template <class Scalar>
int CpuTensors<Scalar>::compile(const Routine& routine) {
  std::vector<Task>& tasks = routines_.emplace_back();
  for (const Operation& operation : routine)
    tasks.push_back(std::visit([&](const auto& each) { return this->taskOf(each); }, operation));
  return static_cast<int>(routines_.size()) - 1;
}

template <class Scalar>
void CpuTensors<Scalar>::run(int routine, int times) {
  for (int time = 0; time < times; ++time) {
    for (const Task& task : routines_[routine]) task(this->memory_.data());
  }
}

template <class Scalar>
auto CpuTensors<Scalar>::taskOf(const Product& product) -> Task {
  return CpuProduct(product);
}

template <class Scalar>
auto CpuTensors<Scalar>::taskOf(const Map& map) -> Task {
  return CpuMap<Scalar>(map);
}

template <class Scalar>
auto CpuTensors<Scalar>::taskOf(const Noise& noise) -> Task {
  return [noise, drawn = std::vector<float>(noise.result.size())](Scalar* memory) mutable {
    const std::size_t half = drawn.size() / 2;
    const auto step = static_cast<std::uint32_t>(memory[noise.counter.offset]);
    fillNormal({.seed = noise.seed, .stream = noise.stream, .step = step}, std::span(drawn).first(half),
               std::span(drawn).last(half));
    std::ranges::copy(drawn, memory + noise.result.offset);
  };
}

template <class Scalar>
auto CpuTensors<Scalar>::taskOf(const RowCopy& copy) -> Task {
  return [this, copy](Scalar* memory) {
    const int rows = copy.batch.rows.size();
    const int columns = copy.batch.columns.size();
    const auto scaled = [scale = static_cast<Scalar>(copy.scale)](auto value) {
      return scale * static_cast<Scalar>(value);
    };
    const int first = static_cast<int>(memory[copy.counter.offset]) % copy.period * rows;
    for (int r = 0; r < rows; ++r) {
      const int row = copy.order ? static_cast<int>(memory[copy.order->offset + first + r]) : first + r;
      const int inTable = copy.table.offset + row * copy.table.rows.dimensions[2].stride;
      Scalar* inBatch =
          memory + copy.batch.offset + static_cast<std::ptrdiff_t>(r) * copy.batch.rows.dimensions[2].stride;
      switch (copy.kind) {
        case RowCopy::Kind::Gather:
          std::ranges::transform(std::span(memory + inTable, columns), inBatch, scaled);
          break;
        case RowCopy::Kind::GatherBytes:
          std::ranges::transform(std::span(&this->bytes_[inTable], columns), inBatch, scaled);
          break;
        case RowCopy::Kind::Scatter:
          std::ranges::transform(std::span(inBatch, columns), memory + inTable, scaled);
          break;
      }
    }
  };
}

template class CpuTensors<float>;
template class CpuTensors<double>;

}  // namespace optlab
