#pragma once

#include <span>

#include "compute/operations.hpp"
#include "core/aligned.hpp"
#include "core/linear_algebra.hpp"

namespace optlab {

/// Memory, and routines compiled to run on it. All allocating and compiling comes before the first run.
/// On a GPU the work is only planned, and `read` has what was downloaded once that plan has run.
class TensorDevice {
 public:
  virtual ~TensorDevice() = default;

  /// All zeros.
  Tensor allocate(int rows, int columns);
  Tensor constant(double value);
  /// For tables too large to keep as floats.
  Tensor allocateBytes(int rows, int columns);

  /// Row after row.
  void write(const Tensor& tensor, const Vector& values);
  Vector read(const Tensor& tensor) const;
  virtual void download(const Tensor& /*tensor*/) {}
  void writeBytes(int offset, std::span<const std::uint8_t> bytes);
  std::uint8_t byteAt(int offset) const { return bytes_[offset]; }

  /// Gives the routine's number.
  virtual int compile(const Routine& routine) = 0;
  virtual void run(int routine, int times) = 0;

 protected:
  virtual void resize(int size) = 0;
  virtual void set(int offset, double value) = 0;
  virtual double get(int offset) const = 0;
  virtual void upload(const Tensor& /*tensor*/) {}
  virtual void uploadBytes(int /*offset*/, int /*count*/) {}

  std::vector<std::uint8_t> bytes_;

 private:
  int size_ = 0;
};

/// The host's own copy of the memory.
template <class Scalar>
class HostMemory : public TensorDevice {
 protected:
  void resize(int size) override { memory_.resize(size); }
  void set(int offset, double value) override { memory_[offset] = static_cast<Scalar>(value); }
  double get(int offset) const override { return memory_[offset]; }

  AlignedVector<Scalar> memory_;
};

}  // namespace optlab
