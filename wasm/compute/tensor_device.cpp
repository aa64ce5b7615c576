#include "compute/tensor_device.hpp"

#include <algorithm>

#include "core/input_error.hpp"

namespace optlab {

Tensor TensorDevice::allocate(int rows, int columns) {
  constexpr double mostWords = 32e6;  // WebGPU binds at most 128 MiB by default
  if (size_ + static_cast<double>(rows) * columns > mostWords)
    throw InputError("batch", "The network and its batch need more than 128 MB. Make one of them smaller.");
  const Tensor tensor = Tensor{.offset = size_}.reshaped(rows, columns);
  size_ += (rows * columns + 15) / 16 * 16;
  resize(size_);
  return tensor;
}

Tensor TensorDevice::constant(double value) {
  const Tensor tensor = allocate(1, 1);
  write(tensor, Vector::Constant(1, value));
  return tensor;
}

Tensor TensorDevice::allocateBytes(int rows, int columns) {
  const Tensor tensor = Tensor{.offset = static_cast<int>(bytes_.size())}.reshaped(rows, columns);
  bytes_.resize(bytes_.size() + std::size_t{4} * ((rows * columns + 3) / 4));
  return tensor;
}

void TensorDevice::write(const Tensor& tensor, const Vector& values) {
  const std::vector<int> columns = tensor.columns.offsets();
  Index k = 0;
  for (const int row : tensor.rows.offsets()) {
    for (const int column : columns) set(tensor.offset + row + column, values[k++]);
  }
  upload(tensor);
}

Vector TensorDevice::read(const Tensor& tensor) const {
  const std::vector<int> columns = tensor.columns.offsets();
  Vector values(tensor.size());
  Index k = 0;
  for (const int row : tensor.rows.offsets()) {
    for (const int column : columns) values[k++] = get(tensor.offset + row + column);
  }
  return values;
}

void TensorDevice::writeBytes(int offset, std::span<const std::uint8_t> bytes) {
  std::ranges::copy(bytes, bytes_.begin() + offset);
  uploadBytes(offset, static_cast<int>(bytes.size()));
}

}  // namespace optlab
