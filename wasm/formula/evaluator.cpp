#include "formula/evaluator.hpp"

#include <algorithm>
#include <utility>

#include "core/lanes.hpp"

namespace optlab {
namespace {

template <class Function>
void mapBlock(Function function, const double* a, const double* b, double* result, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) result[i] = function(a[i], b[i]);
}

template <class Function>
void mapBlock(Function function, const float* a, const float* b, float* result, std::size_t count) {
  const auto at = [=](std::size_t i) {
    function(Lanes::load_unaligned(a + i), Lanes::load_unaligned(b + i)).store_unaligned(result + i);
  };
  constexpr std::size_t width = Lanes::size;
  for (std::size_t i = 0; i < count; i += 4 * width) {
    at(i);
    at(i + width);
    at(i + 2 * width);
    at(i + 3 * width);
  }
}

/// For each node, the last one that reads it. Leaves and outputs are read for ever.
std::vector<std::size_t> lastUses(const Program& program) {
  const std::size_t never = program.nodes.size();
  std::vector<std::size_t> last(never, never);
  for (std::size_t id = 0; id < never; ++id) {
    const Node& node = program.nodes[id];
    if (operandCount(node.op) == 0) continue;
    for (const int operand : {node.a, node.b}) {
      if (operandCount(program.nodes[operand].op) > 0) last[operand] = id;
    }
  }
  for (const int output : program.outputs) last[output] = never;
  return last;
}

}  // namespace

Evaluator::Evaluator(Program program) : program_(std::move(program)), values_(program_.nodes.size()) {}

void Evaluator::run(std::span<const double> inputs) {
  double* value = values_.data();
  for (const Node& node : program_.nodes) {
    if (node.op == Op::Constant) {
      *value++ = node.constant;
    } else {
      *value++ = node.op == Op::Input ? inputs[node.a] : operate(node.op, values_[node.a], values_[node.b]);
    }
  }
}

template <class Scalar>
BlockEvaluator<Scalar>::BlockEvaluator(const Program& program) : slots_(program.inputCount * blockSize) {
  const auto newSlot = [this](double value) {
    slots_.resize(slots_.size() + blockSize, static_cast<Scalar>(value));
    return static_cast<int>(slots_.size() / blockSize) - 1;
  };
  const std::vector<std::size_t> lastUse = lastUses(program);
  std::vector<int> slotOf;
  std::vector<int> free;
  for (const Node& node : program.nodes) {
    if (operandCount(node.op) == 0) {
      slotOf.push_back(node.op == Op::Input ? node.a : newSlot(node.constant));
      continue;
    }
    const std::size_t id = slotOf.size();
    if (lastUse[node.a] == id) free.push_back(slotOf[node.a]);
    if (lastUse[node.b] == id && node.b != node.a) free.push_back(slotOf[node.b]);
    if (free.empty()) free.push_back(newSlot(0));
    instructions_.push_back({.op = node.op, .result = free.back(), .a = slotOf[node.a], .b = slotOf[node.b]});
    slotOf.push_back(free.back());
    free.pop_back();
  }
  for (const int output : program.outputs) outputs_.push_back(slotOf[output]);
}

template <class Scalar>
void BlockEvaluator<Scalar>::run(std::size_t count) {
  using Number = std::conditional_t<std::is_same_v<Scalar, float>, Lanes, double>;
  for (const Instruction& next : instructions_) {
    withOperation<Number>(next.op, [&](auto function) {
      mapBlock(function, slot(next.a).data(), slot(next.b).data(), slot(next.result).data(), count);
    });
  }
}

template class BlockEvaluator<float>;
template class BlockEvaluator<double>;

}  // namespace optlab
