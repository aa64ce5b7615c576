#include "compute/gpu/noise_wgsl.hpp"

#include <utility>

#include "core/random.hpp"

namespace optlab {
namespace {

/// A WGSL expression of type u32. Assigning to one that names a variable writes the statement to `body`.
class ShaderWord {
 public:
  explicit ShaderWord(std::uint32_t literal) : text_(std::to_string(literal) + "u") {}
  explicit ShaderWord(std::string text, std::string* body = nullptr) : text_(std::move(text)), body_(body) {}
  ShaderWord(const ShaderWord&) = default;

  ShaderWord& operator=(const ShaderWord& value) {
    if (this != &value) *body_ += "  " + text_ + " = " + value.text_ + ";\n";
    return *this;
  }
  ShaderWord& operator+=(const ShaderWord& other) { return *this = *this + other; }

  ShaderWord operator+(const ShaderWord& other) const { return with("+", other); }
  ShaderWord operator^(const ShaderWord& other) const { return with("^", other); }
  ShaderWord operator|(const ShaderWord& other) const { return with("|", other); }
  ShaderWord operator<<(int bits) const { return with("<<", ShaderWord(bits)); }
  ShaderWord operator>>(int bits) const { return with(">>", ShaderWord(bits)); }

 private:
  ShaderWord with(const std::string& op, const ShaderWord& other) const {
    return ShaderWord("(" + text_ + " " + op + " " + other.text_ + ")");
  }

  std::string text_;
  std::string* body_ = nullptr;
};

}  // namespace

std::string normalPairWgsl() {
  std::string rounds;
  ShaderWord a("a", &rounds);
  ShaderWord b("b", &rounds);
  threefry::scramble(a, b, ShaderWord("seed"), ShaderWord("stream"));
  return R"(
fn normalPair(seed: u32, stream: u32, step: u32, element: u32) -> vec2f {
  var a = element;
  var b = step;
)" + rounds +
         R"(
  let radius = sqrt(max(-2.0 * log((f32(a >> 1u) + 0.5) * 0x1p-31), 0.0));
  let angle = f32(bitcast<i32>(b)) * (3.14159265 * 0x1p-31);
  return radius * vec2f(cos(angle), sin(angle));
}
)";
}

}  // namespace optlab
