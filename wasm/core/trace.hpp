#pragma once

#include <cstddef>
#include <vector>

namespace optlab {

/// The history of a run, in bounded memory. A Record has a `step`.
/// Every step is kept until `capacity` is reached; then every third, every ninth, and so on. An odd stride
/// keeps both sides of a zigzag. The latest record is always there.
template <class Record>
class Trace {
 public:
  explicit Trace(std::size_t capacity) : capacity_(capacity) {}

  /// The place for the record of `step`, which the caller fills. Its storage may be reused.
  Record& at(int step) {
    if (records_.size() >= capacity_ && isKept(records_.back())) {
      stride_ *= 3;
      std::erase_if(records_, [this](const Record& record) { return !isKept(record); });
    }
    if (records_.empty() || isKept(records_.back())) records_.emplace_back();
    records_.back().step = step;
    return records_.back();
  }

  const std::vector<Record>& records() const { return records_; }

 private:
  bool isKept(const Record& record) const { return record.step % stride_ == 0; }

  std::vector<Record> records_;
  std::size_t capacity_;
  int stride_ = 1;
};

}  // namespace optlab
