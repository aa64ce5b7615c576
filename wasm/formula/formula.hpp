#pragma once

#include <span>
#include <string>
#include <string_view>

#include "formula/graph.hpp"
#include "formula/syntax.hpp"

namespace optlab {

/// A typed formula, parsed once. Derivatives, batches and shaders all start from tracing it into a graph.
class Formula {
 public:
  Formula(std::string_view text, const Variables& variables, const std::string& parameter = "formula")
      : syntax_(parse(text, variables, parameter)), dimension_(variables.count()) {}
  Formula(std::string_view text, int dimension) : Formula(text, Variables::coordinates(dimension)) {}

  int dimension() const { return dimension_; }
  const Syntax& syntax() const { return syntax_; }
  std::string mathML() const { return toMathML(syntax_); }

  Expr trace(Graph& graph, std::span<const Expr> arguments) const;
  Tracer tracer() const {
    return [copy = *this](Graph& graph, std::span<const Expr> x) { return copy.trace(graph, x); };
  }

  /// Whether the formula switches branch here, so that its derivatives may not exist.
  bool hasKinkAt(std::span<const double> point) const;

  /// The one output is the value.
  Program valueProgram() const;
  /// The outputs are the value and then the gradient.
  Program gradientProgram() const;
  /// The inputs are a point and then a direction v; the outputs are Hv, for the Hessian H.
  Program curvatureProgram() const;

 private:
  Syntax syntax_;
  int dimension_;
};

}  // namespace optlab
