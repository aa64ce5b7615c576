#include "formula/wgsl.hpp"

#include <string_view>

namespace optlab {
namespace {

// WGSL's pow is undefined for a base that is not positive, its sin and cos are accurate only on [−π, π],
// and a shader may assume that nothing is NaN, so `within` compares bits.
constexpr std::string_view helpers = R"(
fn power(a: f32, b: f32) -> f32 {
  if (a == 0.0 && b >= 0.0) { return select(0.0, 1.0, b == 0.0); }
  if (a < 0.0 && b == round(b)) { return select(1.0, -1.0, fract(b * 0.5) != 0.0) * pow(-a, b); }
  return pow(a, b);
}
fn wrap(a: f32) -> f32 {
  let turns = round(a * 0.15915494);
  return (a - turns * 6.28125) - turns * 0.0019353072;
}
fn within(a: f32, b: f32) -> f32 { return f32((bitcast<u32>(a) & 0x7fffffffu) < bitcast<u32>(b)); }
)";

/// A and B stand for the operands.
std::string_view patternOf(Op op) {
  switch (op) {
    case Op::Add: return "A + B";
    case Op::Subtract: return "A - B";
    case Op::Multiply:
    case Op::Square: return "A * B";
    case Op::Divide: return "A / B";
    case Op::Power: return "power(A, B)";
    case Op::Min: return "min(A, B)";
    case Op::Max: return "max(A, B)";
    case Op::LogAddExp: return "max(A, B) + log(1.0 + exp(-abs(A - B)))";
    case Op::Less: return "f32(A < B)";
    case Op::Within: return "within(A, B)";
    case Op::Keep: return "select(B, 0.0, A == 0.0)";
    case Op::Negate: return "-A";
    case Op::Sqrt: return "sqrt(A)";
    case Op::Exp: return "exp(A)";
    case Op::Log: return "log(A)";
    case Op::Sin: return "sin(wrap(A))";
    case Op::Cos: return "cos(wrap(A))";
    case Op::Tan: return "tan(wrap(A))";
    case Op::Asin: return "asin(A)";
    case Op::Acos: return "acos(A)";
    case Op::Atan: return "atan(A)";
    case Op::Sinh: return "sinh(A)";
    case Op::Cosh: return "cosh(A)";
    case Op::Tanh: return "tanh(clamp(A, -15.0, 15.0))";  // some drivers give NaN beyond
    case Op::Sigmoid: return "1.0 / (1.0 + exp(min(-A, 80.0)))";
    case Op::Abs: return "abs(A)";
    case Op::Sign: return "sign(A)";
    case Op::Constant:
    case Op::Input: break;
  }
  return "";
}

std::string valueName(std::size_t id) { return "v" + std::to_string(id); }

}  // namespace

WgslProgram toWgsl(const Program& program, int firstConstant) {
  WgslProgram wgsl{.helpers = std::string(helpers)};
  std::string& code = wgsl.statements;
  for (std::size_t id = 0; id < program.nodes.size(); ++id) {
    const Node& node = program.nodes[id];
    code += "let " + valueName(id) + " = ";
    if (node.op == Op::Input) code += "in" + std::to_string(node.a);
    if (node.op == Op::Constant) {
      code += "constant(" + std::to_string(firstConstant + std::ssize(wgsl.constants)) + ")";
      wgsl.constants.push_back(static_cast<float>(node.constant));
    }
    for (const char c : patternOf(node.op)) {
      code += c == 'A' || c == 'B' ? valueName(c == 'A' ? node.a : node.b) : std::string(1, c);
    }
    code += ";\n";
  }
  for (std::size_t i = 0; i < program.outputs.size(); ++i) {
    code += "let out" + std::to_string(i) + " = " + valueName(program.outputs[i]) + ";\n";
  }
  return wgsl;
}

}  // namespace optlab
