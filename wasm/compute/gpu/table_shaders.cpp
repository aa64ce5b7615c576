#include "compute/gpu/table_shaders.hpp"

#include <algorithm>
#include <bit>

#include "compute/gpu/noise_wgsl.hpp"
#include "formula/wgsl.hpp"

namespace optlab {
namespace {

constexpr int groupSize = 256;
constexpr int pairGroupSize = 128;

/// Every thread of a group gets their sum, or their largest.
constexpr const char* reduction = R"(
var<workgroup> partial: array<Partial, groupSize>;
fn acrossGroup(value: Partial, lane: u32, isLargest: bool) -> Partial {
  workgroupBarrier();
  partial[lane] = value;
  for (var half = groupSize / 2; half > 0; half /= 2) {
    workgroupBarrier();
    if (lane < half) { partial[lane] = select(partial[lane] + partial[lane + half], max(partial[lane], partial[lane + half]), isLargest); }
  }
  workgroupBarrier();
  return partial[0];
})";

/// One line for each of 0 … count − 1, with the number in place of each #.
std::string lines(std::size_t count, std::string_view pattern) {
  std::string result;
  for (std::size_t i = 0; i < count; ++i) {
    for (const char c : pattern) result += c == '#' ? std::to_string(i) : std::string(1, c);
    result += '\n';
  }
  return result;
}

/// A line for each column, with its place in the list for #, and its number for @.
std::string lines(const std::vector<int>& columns, std::string_view pattern) {
  std::string result;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    for (const char c : pattern)
      result += c == '#' ? std::to_string(i) : c == '@' ? std::to_string(columns[i]) : std::string(1, c);
    result += '\n';
  }
  return result;
}

std::string loadRow(Table table) { return lines(table.columns, "var in# = table[# * args.rows + row];"); }

/// A shader over a table, being put together.
class TableShader {
 public:
  explicit TableShader(Table table, Sweep sweep = {}) : table_(table), sweep_(sweep) {}

  /// They give out0, out1, … from in0, in1, …
  std::string statementsOf(const Program& program) {
    WgslProgram wgsl = toWgsl(program, static_cast<int>(constants_.size()));
    helpers_ = wgsl.helpers;
    constants_.append_range(wgsl.constants);
    return std::move(wgsl.statements);
  }

  /// The sweep's steps of a map, on `row`.
  std::string mapping(const Program& rule) {
    const int noiseCount = rule.inputCount - table_.columns;
    if (noiseCount > 0) declarations += normalPairWgsl();
    std::string text = loadRow(table_);
    text += "let first = args.firstStep" +
            (sweep_.clock ? " + u32(in" + std::to_string(*sweep_.clock) + ");\n" : ";\n");
    text += "for (var step = first; step < first + args.steps; step++) {\n";
    text += lines(noiseCount / 2, "let noise# = normalPair(args.seed, #, step, row);");
    for (int i = 0; i < noiseCount; ++i) {
      text += "let in" + std::to_string(table_.columns + i) + " = noise" + std::to_string(i / 2) +
              (i % 2 == 0 ? ".x;\n" : ".y;\n");
    }
    return text + statementsOf(rule) + lines(table_.columns, "in# = out#;") + "}\n" +
           lines(table_.columns, "table[# * args.rows + row] = in#;");
  }

  Command finish(const std::string& body, std::array<int, 3> sizes = {}, int threads = groupSize) const {
    Command command{.kind = Command::Kind::Dispatch,
                    .buffers = {table_.buffer.id},
                    .count = (table_.rows + threads - 1) / threads};
    command.shader = R"(
struct Arguments { rows: u32, seed: u32, firstStep: u32, steps: u32, sizes: array<u32, 3>, constants: array<f32> }
@group(0) @binding(0) var<storage, read> args: Arguments;
@group(0) @binding(1) var<storage, read_write> table: array<f32>;
const groupSize = )" +
                     std::to_string(threads) +
                     R"(u;
fn constant(i: u32) -> f32 { return args.constants[i]; }
)" + helpers_ + declarations +
                     R"(
@compute @workgroup_size(groupSize)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32,
        @builtin(num_workgroups) groups: vec3u) {
var row = group.x * groupSize + lane;
)" + body + "}\n";
    command.arguments = {static_cast<std::uint32_t>(table_.rows), sweep_.seed, sweep_.firstStep,
                         sweep_.steps};
    command.arguments.append_range(sizes);
    for (const float value : constants_) command.arguments.push_back(std::bit_cast<std::uint32_t>(value));
    command.arguments.push_back(0);  // WGSL wants at least one element in `constants`
    return command;
  }

  std::string declarations;

 private:
  Table table_;
  Sweep sweep_;
  std::string helpers_;
  std::vector<float> constants_;
};

}  // namespace

Command mapDispatch(const Program& rule, Table table, Sweep sweep) {
  TableShader shader(table, sweep);
  return shader.finish("if (row >= args.rows) { return; }\n" + shader.mapping(rule));
}

/// A group takes four rows, one in each entry of a vector, and its threads share out the others. So what a
/// thread loads serves four pairs.
Command pairDispatch(const PairSum& sum, Table own, Table others, const Program* then, Sweep sweep) {
  TableShader shader(own, sweep);
  shader.declarations = std::string("alias Partial = vec4f;") + reduction;
  const bool isApart = own.buffer.id != others.buffer.id;
  if (isApart) shader.declarations += "@group(0) @binding(2) var<storage, read> others: array<f32>;";

  const std::size_t inputs = sum.own.columns.size();
  const std::string terms = shader.statementsOf(sum.rule.program);
  const auto overOthers = [&](const std::string& action) {
    std::string text = "for (var other = lane; other < args.sizes[1]; other += groupSize) {\n";
    for (std::size_t k = 0; k < sum.others.columns.size(); ++k) {
      text += "let in" + std::to_string(inputs + k) + (isApart ? " = others[" : " = table[") +
              std::to_string(sum.others.columns[k]) + " * args.sizes[0] + other];\n";
    }
    return text + lines(4, "{ const r = #;\n" + lines(inputs, "let in# = own#[r];") + terms + action + "}") +
           "}\n";
  };
  const std::size_t count = sum.sums.size();
  std::string body = "let rows = min(4 * group.x + vec4u(0, 1, 2, 3), vec4u(args.rows - 1));\n";
  body += lines(sum.own.columns,
                "let at# = @ * args.rows + rows;\n"
                "let own# = vec4f(table[at#.x], table[at#.y], table[at#.z], table[at#.w]);");
  body += lines(count, "var sum# = vec4f();");
  if (sum.rule.isLogSum) {
    body += "var top = vec4f(-3e38);\n" + overOthers("top[r] = max(top[r], out0);\n") +
            "top = acrossGroup(top, lane, true);\n" + overOthers("sum0[r] += exp(out0 - top[r]);\n") +
            "sum0 = top + log(acrossGroup(sum0, lane, false));\n";
  } else {
    body +=
        overOthers(lines(count, "sum#[r] += out#;")) + lines(count, "sum# = acrossGroup(sum#, lane, false);");
  }
  if (then != nullptr) body += "storageBarrier();\n";  // every thread has read the rows
  body += "row = 4 * group.x + lane;\nif (lane >= 4 || row >= args.sizes[2]) { return; }\n" +
          lines(sum.sums, "table[@ * args.rows + row] = sum#[lane];");
  if (then != nullptr) body += shader.mapping(*then);

  const int rows = std::min(own.rows, sum.own.mostRows);
  Command command =
      shader.finish(body, {others.rows, std::min(others.rows, sum.others.mostRows), rows}, pairGroupSize);
  if (isApart) command.buffers.push_back(others.buffer.id);
  command.count = (rows + 3) / 4;
  return command;
}

Command sumDispatch(const Program& terms, Table table, Buffer sums) {
  TableShader shader(table);
  shader.declarations =
      std::string("@group(0) @binding(2) var<storage, read_write> sums: array<f32>; alias Partial = f32;") +
      reduction;
  const std::size_t count = terms.outputs.size();
  std::string body = lines(count, "var sum# = 0.0;");
  for (int input = table.columns; input < terms.inputCount; ++input) {
    body += "let in" + std::to_string(input) + " = table[" + std::to_string(input - table.columns) +
            " * args.rows];\n";
  }
  body += "for (; row < args.rows; row += groups.x * groupSize) {\n" + loadRow(table) +
          shader.statementsOf(terms) + lines(count, "sum# += out#;") + "}\n";
  body += lines(
      count,
      "sum# = acrossGroup(sum#, lane, false);\nif (lane == 0) { sums[# * groups.x + group.x] = sum#; }");
  Command command = shader.finish(body);
  command.buffers.push_back(sums.id);
  command.count = Device::partialSums;
  return command;
}

Command histogramDispatch(const Program& position, Table table, Buffer counts, int side) {
  TableShader shader(table);
  shader.declarations = "@group(0) @binding(2) var<storage, read_write> counts: array<atomic<u32>>;";
  const std::string body =
      "if (row >= args.rows) { return; }\n" + loadRow(table) + shader.statementsOf(position) + R"(
let side = args.sizes[0];
if (within(out0, f32(side)) * within(out1, f32(side)) > 0 && out0 >= 0 && out1 >= 0) {
  atomicAdd(&counts[u32(out1) * side + u32(out0)], 1u);
})";
  Command command = shader.finish(body, {side});
  command.buffers.push_back(counts.id);
  return command;
}

}  // namespace optlab
