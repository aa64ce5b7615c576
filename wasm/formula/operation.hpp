#pragma once

#include <cmath>
#include <cstdint>

namespace optlab {

enum class Op : std::uint8_t {
  // No operand
  Constant,
  Input,
  // Two operands
  Add,
  Subtract,
  Multiply,
  Divide,
  Power,
  Min,
  Max,
  LogAddExp,  // log(eᵃ + eᵇ), without overflow
  Less,       // 1 if a < b, else 0
  Within,     // 1 if |a| < b, else 0; also 0 for NaN, on every device
  Keep,       // b if a is not 0, else 0, even where b is NaN
  // One operand
  Negate,
  Square,
  Sqrt,
  Exp,
  Log,
  Sin,
  Cos,
  Tan,
  Asin,
  Acos,
  Atan,
  Sinh,
  Cosh,
  Tanh,
  Sigmoid,
  Abs,
  Sign,
};

constexpr int operandCount(Op op) {
  if (op < Op::Add) return 0;
  return op < Op::Negate ? 2 : 1;
}

inline double select(bool condition, double ifTrue, double ifFalse) { return condition ? ifTrue : ifFalse; }

/// Calls `use` with the function (a, b) ↦ value that `op` stands for. T is double or SIMD lanes.
template <class T, class Use>
auto withOperation(Op op, Use use) {
  using std::abs, std::acos, std::asin, std::atan, std::cos, std::cosh, std::exp, std::isnan, std::log;
  using std::log1p, std::pow, std::sin, std::sinh, std::sqrt, std::tan, std::tanh;
  switch (op) {
    case Op::Add: return use([](T a, T b) { return a + b; });
    case Op::Subtract: return use([](T a, T b) { return a - b; });
    case Op::Multiply: return use([](T a, T b) { return a * b; });
    case Op::Divide: return use([](T a, T b) { return a / b; });
    case Op::Power: return use([](T a, T b) { return pow(a, b); });
    case Op::Min: return use([](T a, T b) { return select(a < b || isnan(a), a, b); });
    case Op::Max: return use([](T a, T b) { return select(a > b || isnan(a), a, b); });
    case Op::LogAddExp: return use([](T a, T b) { return select(a > b, a, b) + log1p(exp(-abs(a - b))); });
    case Op::Less: return use([](T a, T b) { return select(a < b, T(1), T(0)); });
    case Op::Within: return use([](T a, T b) { return select(abs(a) < b, T(1), T(0)); });
    case Op::Keep: return use([](T a, T b) { return select(a == T(0), T(0), b); });
    case Op::Negate: return use([](T a, T) { return -a; });
    case Op::Square: return use([](T a, T) { return a * a; });
    case Op::Sqrt: return use([](T a, T) { return sqrt(a); });
    case Op::Exp: return use([](T a, T) { return exp(a); });
    case Op::Log: return use([](T a, T) { return log(a); });
    case Op::Sin: return use([](T a, T) { return sin(a); });
    case Op::Cos: return use([](T a, T) { return cos(a); });
    case Op::Tan: return use([](T a, T) { return tan(a); });
    case Op::Asin: return use([](T a, T) { return asin(a); });
    case Op::Acos: return use([](T a, T) { return acos(a); });
    case Op::Atan: return use([](T a, T) { return atan(a); });
    case Op::Sinh: return use([](T a, T) { return sinh(a); });
    case Op::Cosh: return use([](T a, T) { return cosh(a); });
    case Op::Tanh: return use([](T a, T) { return tanh(a); });
    case Op::Sigmoid: return use([](T a, T) { return T(1) / (T(1) + exp(-a)); });
    case Op::Abs: return use([](T a, T) { return abs(a); });
    case Op::Sign: return use([](T a, T) { return select(a > T(0), T(1), select(a < T(0), T(-1), a)); });
    case Op::Constant:
    case Op::Input: break;
  }
  return use([](T a, T) { return a; });
}

inline double operate(Op op, double a, double b) {
  return withOperation<double>(op, [=](auto function) { return function(a, b); });
}

}  // namespace optlab
