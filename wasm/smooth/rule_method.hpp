#pragma once

#include <algorithm>
#include <vector>

#include "smooth/method.hpp"
#include "smooth/rule.hpp"

namespace optlab {

/// Applies an update rule to every coordinate. The rule's optional parts are found by name.
template <class Rule>
class RuleMethod final : public Method {
 public:
  explicit RuleMethod(Rule rule) : rule_(rule) {}

  void step(Problem& problem, const Iterate& current, Iterate& next) override {
    const Index n = current.x.size();
    memories_.resize(n);
    if constexpr (looksAhead) {
      ahead_ = current;
      for (Index i = 0; i < n; ++i) ahead_.x[i] = rule_.lookAhead(current.x[i], memories_[i]);
      problem.evaluate(ahead_);
    }
    const Vector& gradient = looksAhead ? ahead_.gradient : current.gradient;
    for (Index i = 0; i < n; ++i) next.x[i] = rule_.step(current.x[i], gradient[i], memories_[i]);
    problem.evaluate(next);
  }

  Working working() const override {
    Working working{.lookAhead = ahead_.x};
    if constexpr (coasts) working.velocity = each([](const auto& memory) { return memory.velocity; });
    if constexpr (requires { rule_.effectiveRate(memories_[0]); }) {
      working.rates = each([this](const auto& memory) { return rule_.effectiveRate(memory); });
    }
    return working;
  }

  bool hasMemory() const override { return coasts; }

  double speed() const override {
    double fastest = 0;
    if constexpr (coasts) {
      for (const auto& memory : memories_) fastest = std::max(fastest, std::abs(rule_.carried(memory)));
    }
    return fastest;
  }

  std::optional<double> stabilityLimit([[maybe_unused]] double curvature) const override {
    if constexpr (requires { rule_.stabilityLimit(curvature); }) return rule_.stabilityLimit(curvature);
    return {};
  }

 private:
  static constexpr bool looksAhead =
      requires(Rule rule, Memory<double> memory) { rule.lookAhead(0.0, memory); };
  static constexpr bool coasts = requires(Rule rule, Memory<double> memory) { rule.carried(memory); };

  template <class Read>
  Vector each(Read read) const {
    Vector values(memories_.size());
    std::ranges::transform(memories_, values.begin(), read);
    return values;
  }

  Rule rule_;
  std::vector<Memory<double>> memories_;
  Iterate ahead_;
};

}  // namespace optlab
