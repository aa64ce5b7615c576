#include "learning/optimiser.hpp"

#include "compute/elementwise.hpp"
#include "core/input_error.hpp"
#include "core/text.hpp"
#include "smooth/methods/adam.hpp"
#include "smooth/methods/gradient_descent.hpp"
#include "smooth/methods/nesterov.hpp"
#include "smooth/methods/rmsprop.hpp"

namespace optlab {
namespace {

/// The weights of Adam's averages are the same for every parameter, so they are kept once.
template <class Rule>
Routine updateBy(Rule rule, const Network& network, const Tensor& memory) {
  const Tensor& x = network.parameters();
  const auto part = [&](int start, int size) { return memory.shifted(start).reshaped(1, size); };
  const Tensor velocity = part(0, x.size());
  const Tensor squares = part(x.size(), x.size());
  const std::array weights{part(2 * x.size(), 1), part(2 * x.size() + 1, 1)};
  const auto eachParameter = [rule](auto value, auto gradient, auto... remembered) {
    Memory<decltype(value)> kept{remembered...};
    constexpr bool looksAhead = requires { rule.lookAhead(value, kept); };
    if constexpr (looksAhead) value = value - rule.lookAhead(like(value, 0), kept);
    value = rule.step(value, gradient, kept);
    if constexpr (looksAhead) value = rule.lookAhead(value, kept);
    // A velocity that decays for ever would reach the denormal numbers, which are slow. This rounds it to 0
    // first.
    return std::array{value, (kept.velocity + 1e-25) - 1e-25, kept.squares};
  };
  const auto once = [rule](auto first, auto second) {
    const auto zero = like(first, 0);
    Memory<decltype(first)> kept{zero, zero, first, second};
    rule.step(zero, zero, kept);
    return std::array{kept.velocityWeight, kept.squaresWeight};
  };
  return {mapOf(std::array{x, network.gradients(), velocity, squares, weights[0].spreadOver(x),
                           weights[1].spreadOver(x)},
                {x, velocity, squares}, eachParameter),
          mapOf(weights, {weights[0], weights[1]}, once)};
}

}  // namespace

Optimiser::Optimiser(TensorDevice& device, const Network& network, const std::string& method, double rate)
    : memory(device.allocate(1, 2 * network.parameters().size() + 2)) {
  const auto use = [&](const char* name, auto rule) {
    if (method == name) update = updateBy(rule, network, memory);
  };
  use("gd", GradientDescent{rate});
  use("momentum", Momentum{rate, 0.9});
  use("nesterov", Nesterov{{rate, 0.9}});
  use("adagrad", AdaGrad{rate, 1e-8});
  use("rmsprop", RmsProp{rate, 0.9, 1e-8});
  use("adam", Adam{rate, 0.9, 0.999, 1e-8});
  if (update.empty())
    throw InputError("method", "There is no method " + inQuotes(method) + " for a network.");
}

Map increment(const Tensor& counter) {
  return mapOf(std::array{counter}, {counter}, [](auto count) { return std::array{count + 1.0}; });
}

}  // namespace optlab
