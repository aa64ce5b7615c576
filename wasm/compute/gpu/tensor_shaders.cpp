#include "compute/gpu/tensor_shaders.hpp"

#include <algorithm>
#include <bit>

#include "compute/gpu/noise_wgsl.hpp"
#include "formula/wgsl.hpp"

namespace optlab {
namespace {

constexpr int groupSize = 64;
constexpr int mostGroups = 65'535;
constexpr int tileSide = 32;
constexpr int tileDepth = 16;

int groupsOf(int count, int size) { return (count + size - 1) / size; }

/// A shader being put together.
class Shader {
 public:
  void constant(const std::string& name, int value) {
    text_ += "const " + name + " = " + std::to_string(value) + ";\n";
  }
  void declare(std::string_view text) { text_ += text; }

  /// Gives the expression for a word that is passed in.
  std::string argument(std::uint32_t word) {
    arguments_.push_back(word);
    return "args[" + std::to_string(arguments_.size() - 1) + "]";
  }

  /// Defines `name(i, j)`, the address of an entry.
  void tensor(const std::string& name, const Tensor& tensor) {
    text_ += "fn " + name + "(i: i32, j: i32) -> i32 { return i32(" + argument(tensor.offset) + ")" +
             along("i", tensor.rows) + along("j", tensor.columns) + "; }\n";
  }

  Command finish(int groups, const std::string& body, bool readsBytes = false) {
    return {
        .kind = Command::Kind::Record,
        .buffers = readsBytes ? std::vector{0, 1} : std::vector{0},
        .count = groups,
        .shader =
            "@group(0) @binding(0) var<storage, read> args: array<u32>;\n"
            "@group(0) @binding(1) var<storage, read_write> memory: array<f32>;\n" +
            text_ + "@compute @workgroup_size(" + std::to_string(groupSize) +
            ")\nfn main(@builtin(workgroup_id) place: vec3u, @builtin(local_invocation_index) local: u32) {\n"
            "let group = i32(place.x);\nlet lane = i32(local);\n" +
            body + "}\n",
        .arguments = arguments_};
  }

  /// `body` runs for each entry (i, j), the `element`-th.
  Command overEntries(int rows, int columns, const std::string& body, bool readsBytes = false) {
    const int groups = std::min(groupsOf(rows * columns, groupSize), mostGroups);
    constant("entries", rows * columns);
    constant("across", columns);
    constant("groupSize", groupSize);
    constant("threads", groups * groupSize);
    return finish(groups,
                  "for (var element = group * groupSize + lane; element < entries; element += threads) "
                  "{\nlet i = element / across;\nlet j = element % across;\n" +
                      body + "}\n",
                  readsBytes);
  }

 private:
  static std::string along(const std::string& index, const Axis& axis) {
    std::string sum;
    int inner = axis.size();
    for (const auto& [size, stride] : axis.dimensions) {
      const bool isOutermost = inner == axis.size();
      inner /= size;
      if (size == 1 || stride == 0) continue;
      sum += " + i32(u32(" + index + ") / " + std::to_string(inner) +
             (isOutermost ? "" : " % " + std::to_string(size)) + ") * " + std::to_string(stride);
    }
    return sum;
  }

  std::string text_;
  std::vector<std::uint32_t> arguments_;
};

/// Entries (i, k) … (i + 3, k) of a, and (k, j) … (k, j + 3) of b. They are 0 from `end` on. Past the last
/// row or column they repeat it, and what comes of that is not stored.
constexpr std::string_view productHelpers = R"(
var<workgroup> tileA: array<vec4f, 16 * 9>;
var<workgroup> tileB: array<vec4f, 16 * 9>;
fn fourOfA(i: i32, k: i32, end: i32) -> vec4f {
  let rows = min(i + vec4i(0, 1, 2, 3), vec4i(m - 1));
  let at = min(k, end - 1);
  return select(vec4f(), vec4f(memory[a(rows.x, at)], memory[a(rows.y, at)], memory[a(rows.z, at)], memory[a(rows.w, at)]), k < end);
}
fn fourOfB(j: i32, k: i32, end: i32) -> vec4f {
  let columns = min(j + vec4i(0, 1, 2, 3), vec4i(n - 1));
  let at = min(k, end - 1);
  return select(vec4f(), vec4f(memory[b(at, columns.x)], memory[b(at, columns.y)], memory[b(at, columns.z)], memory[b(at, columns.w)]), k < end);
}
)";

/// A group computes a 32 × 32 tile, and a thread 4 × 4 of it. Row m, past the last, stands for the column
/// sums. While one slab of depth 16 is multiplied, the next is on its way from memory.
constexpr std::string_view productBody = R"(
let part = group / tiles;
let top = group % tiles / tilesAcross * 32;
let left = group % tilesAcross * 32;
let down = lane / 8 * 4;
let right = lane % 8 * 4;
let end = min(whole, (part + 1) * chunk);
// A thread fetches two fours of each, so that neighbouring threads read neighbouring words.
let both = vec2i(lane, lane + 64);
let ka = select(both / 8, both % 16, aRunsAlongDepth == 1);
let ia = select(both % 8, both / 16, aRunsAlongDepth == 1);
let kb = select(both / 8, both % 16, bRunsAlongDepth == 1);
let jb = select(both % 8, both / 16, bRunsAlongDepth == 1);
var sums = mat4x4f();
var columnSums = vec4f();
for (var first = part * chunk; first < end + 16; first += 16) {
  let next = mat4x4f(fourOfA(top + 4 * ia.x, first + ka.x, end), fourOfA(top + 4 * ia.y, first + ka.y, end),
                     fourOfB(left + 4 * jb.x, first + kb.x, end), fourOfB(left + 4 * jb.y, first + kb.y, end));
  if (first > part * chunk) {
    for (var k = 0; k < 16; k++) {
      let column = tileA[k * 9 + lane / 8];
      let row = tileB[k * 9 + lane % 8];
      sums += mat4x4f(column.x * row, column.y * row, column.z * row, column.w * row);
      columnSums += row;
    }
  }
  workgroupBarrier();
  tileA[ka.x * 9 + ia.x] = next[0];
  tileA[ka.y * 9 + ia.y] = next[1];
  tileB[kb.x * 9 + jb.x] = next[2];
  tileB[kb.y * 9 + jb.y] = next[3];
  workgroupBarrier();
}
for (var c = 0; c < 4; c++) {
  let j = left + right + c;
  for (var r = 0; r < 4; r++) {
    if (j < n && top + down + r < m) { put(part, top + down + r, j, sums[r][c]); }
  }
  if (j < n && top + down == 0) { put(part, m, j, columnSums[c]); }
}
)";

void declareResult(Shader& shader, const Product& product) {
  shader.constant("m", product.a.rows.size());
  shader.tensor("result", product.result);
  if (product.bias) shader.tensor("bias", *product.bias);
  if (product.columnSums) shader.tensor("sumsAt", *product.columnSums);
  shader.declare(
      std::string("fn store(i: i32, j: i32, value: f32) {\nif (i < m) { memory[result(i, j)] = value") +
      (product.bias ? " + memory[bias(0, j)]" : "") + "; }" +
      (product.columnSums ? " else { memory[sumsAt(0, j)] = value; }" : "") + "\n}\n");
}

/// A deep product with few tiles, as for a convolution's weights, is cut into parts that a second pass adds.
std::vector<Command> dispatches(const Product& product, TensorDevice& device) {
  const auto [m, n, whole] =
      std::tuple(product.a.rows.size(), product.b.columns.size(), product.a.columns.size());
  const int tiles = groupsOf(m, tileSide) * groupsOf(n, tileSide);
  const int parts = std::clamp(std::min(256 / tiles, whole / 128), 1, 256);
  Shader shader;
  for (const auto& [name, value] : {std::pair("n", n),
                                    {"whole", whole},
                                    {"tiles", tiles},
                                    {"tilesAcross", groupsOf(n, tileSide)},
                                    {"chunk", tileDepth * groupsOf(groupsOf(whole, parts), tileDepth)},
                                    {"aRunsAlongDepth", product.a.columns.dimensions[2].stride == 1},
                                    {"bRunsAlongDepth", product.b.columns.dimensions[2].stride != 1}})
    shader.constant(name, value);
  shader.tensor("a", product.a);
  shader.tensor("b", product.b);
  shader.declare(productHelpers);
  if (parts == 1) {
    declareResult(shader, product);
    shader.declare("fn put(part: i32, i: i32, j: i32, value: f32) { store(i, j, value); }\n");
    return {shader.finish(tiles, std::string(productBody))};
  }
  const Tensor partials = device.allocate(parts, (m + 1) * n);
  shader.constant("m", m);
  shader.tensor("partial", partials);
  shader.declare(
      "fn put(part: i32, i: i32, j: i32, value: f32) { memory[partial(part, i * n + j)] = value; }\n");
  Shader adder;
  declareResult(adder, product);
  adder.constant("parts", parts);
  adder.tensor("partial", partials);
  return {shader.finish(tiles * parts, std::string(productBody)),
          adder.overEntries(m + 1, n,
                            "var sum = 0.0;\nfor (var part = 0; part < parts; part++) { sum += "
                            "memory[partial(part, element)]; }\nstore(i, j, sum);\n")};
}

std::vector<Command> dispatches(const Map& map, TensorDevice& /*device*/) {
  const WgslProgram program = toWgsl(map.program);
  Shader shader;
  for (const float value : program.constants) shader.argument(std::bit_cast<std::uint32_t>(value));
  shader.declare(program.helpers + "fn constant(k: u32) -> f32 { return bitcast<f32>(args[k]); }\n");
  std::string body;
  for (std::size_t k = 0; k < map.inputs.size(); ++k) {
    shader.tensor("input" + std::to_string(k), map.inputs[k]);
    body += "let in" + std::to_string(k) + " = memory[input" + std::to_string(k) + "(i, j)];\n";
  }
  body += program.statements;
  for (std::size_t k = 0; k < map.outputs.size(); ++k) {
    shader.tensor("output" + std::to_string(k), map.outputs[k]);
    body += "memory[output" + std::to_string(k) + "(i, j)] = out" + std::to_string(k) + ";\n";
  }
  return {shader.overEntries(map.outputs[0].rows.size(), map.outputs[0].columns.size(), body)};
}

std::vector<Command> dispatches(const Noise& noise, TensorDevice& /*device*/) {
  const int half = noise.result.size() / 2;
  Shader shader;
  shader.declare(normalPairWgsl());
  shader.tensor("result", noise.result.reshaped(2, half));
  shader.tensor("counter", noise.counter);
  const std::string seed = shader.argument(noise.seed);
  return {shader.overEntries(1, half,
                             "let pair = normalPair(" + seed + ", " + shader.argument(noise.stream) +
                                 ", u32(memory[counter(0, 0)]), u32(j));\nmemory[result(0, j)] = "
                                 "pair.x;\nmemory[result(1, j)] = pair.y;\n")};
}

std::vector<Command> dispatches(const RowCopy& copy, TensorDevice& /*device*/) {
  const bool readsBytes = copy.kind == RowCopy::Kind::GatherBytes;
  Shader shader;
  shader.constant("period", copy.period);
  shader.constant("rows", copy.batch.rows.size());
  shader.tensor("table", copy.table);
  shader.tensor("batch", copy.batch);
  shader.tensor("counter", copy.counter);
  if (copy.order) shader.tensor("order", *copy.order);
  if (readsBytes) shader.declare("@group(0) @binding(2) var<storage, read> bytes: array<u32>;\n");
  std::string body = "let scale = bitcast<f32>(" +
                     shader.argument(std::bit_cast<std::uint32_t>(static_cast<float>(copy.scale))) + ");\n";
  body += "let next = i32(memory[counter(0, 0)]) % period * rows + i;\n";
  body += copy.order ? "let at = table(i32(memory[order(0, next)]), j);\n" : "let at = table(next, j);\n";
  body += copy.kind == RowCopy::Kind::Scatter ? "memory[at] = scale * memory[batch(i, j)];\n"
          : readsBytes ? "memory[batch(i, j)] = scale * f32((bytes[at / 4] >> u32(at % 4 * 8)) & 255u);\n"
                       : "memory[batch(i, j)] = scale * memory[at];\n";
  return {shader.overEntries(copy.batch.rows.size(), copy.batch.columns.size(), body, readsBytes)};
}

}  // namespace

std::vector<Command> dispatchesOf(const Operation& operation, TensorDevice& device) {
  return std::visit([&](const auto& each) { return dispatches(each, device); }, operation);
}

}  // namespace optlab
