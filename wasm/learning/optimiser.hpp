#pragma once

#include "learning/network.hpp"

namespace optlab {

/// One of descent's update rules, with its usual settings, on all of a network's parameters.
struct Optimiser {
  /// `method` is gd, momentum, nesterov, adagrad, rmsprop or adam. With nesterov, the network holds the
  /// look-ahead point, as in PyTorch.
  Optimiser(TensorDevice& device, const Network& network, const std::string& method, double rate);

  Routine update;
  /// All that it remembers, as one row.
  Tensor memory;
};

/// Adds 1.
Map increment(const Tensor& counter);

}  // namespace optlab
