#include "compute/gpu/gpu_device.hpp"

#include <algorithm>
#include <bit>

#include "compute/gpu/noise_wgsl.hpp"
#include "formula/wgsl.hpp"

namespace optlab {
namespace {

constexpr int groupSize = 256;
constexpr int pairGroupSize = 64;

/// Every thread of a group gets their sum, or their largest.
constexpr const char* reduction = R"(
var<workgroup> partial: array<f32, groupSize>;
fn acrossGroup(value: f32, lane: u32, isLargest: bool) -> f32 {
  workgroupBarrier();
  partial[lane] = value;
  for (var half = groupSize / 2; half > 0; half /= 2) {
    workgroupBarrier();
    if (lane < half) { partial[lane] = select(partial[lane] + partial[lane + half], max(partial[lane], partial[lane + half]), isLargest); }
  }
  workgroupBarrier();
  return partial[0];
})";

// A dispatch does at most about this many operations, a few milliseconds on a laptop's GPU. The page
// cannot draw during one, and the system resets a GPU that is busy for seconds.
constexpr double dispatchBudget = 1e9;
constexpr int noiseCost = 80;

/// One line for each of 0 … count − 1, with the number in place of each #.
std::string lines(std::size_t count, std::string_view pattern) {
  std::string result;
  for (std::size_t i = 0; i < count; ++i) {
    for (const char c : pattern) result += c == '#' ? std::to_string(i) : std::string(1, c);
    result += '\n';
  }
  return result;
}

std::string loadRow(Table table) { return lines(table.columns, "var in# = table[# * args.rows + row];"); }

int groupsFor(Table table) { return (table.rows + groupSize - 1) / groupSize; }

/// Wraps `body` as a shader over a table. Sizes and constants are arguments, so its text, and the pipeline
/// compiled from it, stay the same when they change.
Command dispatchOver(Table table, const WgslProgram& program, const std::string& declarations,
                     const std::string& body, std::array<std::uint32_t, 3> options = {},
                     int threads = groupSize) {
  Command command{.kind = Command::Kind::Dispatch, .buffers = {table.buffer.id}, .count = groupsFor(table)};
  command.shader = R"(
struct Arguments { rows: u32, options: array<u32, 3>, constants: array<f32> }
@group(0) @binding(0) var<storage, read> args: Arguments;
@group(0) @binding(1) var<storage, read_write> table: array<f32>;
const groupSize = )" +
                   std::to_string(threads) + R"(u;
fn constant(i: u32) -> f32 { return args.constants[i]; }
)" + program.helpers +
                   declarations + R"(
@compute @workgroup_size(groupSize)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32,
        @builtin(num_workgroups) groups: vec3u) {
var row = group.x * groupSize + lane;
)" + body + "}\n";
  command.arguments = {static_cast<std::uint32_t>(table.rows), options[0], options[1], options[2]};
  for (const float value : program.constants)
    command.arguments.push_back(std::bit_cast<std::uint32_t>(value));
  command.arguments.push_back(0);  // WGSL wants at least one element in `constants`
  return command;
}

}  // namespace

Buffer GpuDevice::allocate(int words) {
  const Buffer buffer = Device::allocate(words);
  plan_.push_back({.kind = Command::Kind::Allocate, .buffers = {buffer.id}, .count = words});
  return buffer;
}

void GpuDevice::upload(Buffer buffer) {
  plan_.push_back({.kind = Command::Kind::Upload,
                   .buffers = {buffer.id},
                   .count = static_cast<int>(host(buffer).size())});
}

void GpuDevice::download(Buffer buffer, int first, int count) {
  plan_.push_back({.kind = Command::Kind::Download, .buffers = {buffer.id}, .first = first, .count = count});
}

void GpuDevice::map(const Program& rule, Table table, Sweep sweep) {
  const WgslProgram program = toWgsl(rule);
  const int noiseCount = rule.inputCount - table.columns;
  std::string body = "if (row >= args.rows) { return; }\n" + loadRow(table);
  body += "let clock = " + (sweep.clock ? "u32(in" + std::to_string(*sweep.clock) + ")" : "0u") + ";\n";
  body += "for (var step = args.options[1] + clock; step < args.options[2] + clock; step++) {\n";
  body += lines(noiseCount / 2, "let noise# = normalPair(args.options[0], #, step, row);");
  for (int i = 0; i < noiseCount; ++i) {
    body += "let in" + std::to_string(table.columns + i) + " = noise" + std::to_string(i / 2) +
            (i % 2 == 0 ? ".x;\n" : ".y;\n");
  }
  body += program.statements + lines(table.columns, "in# = out#;") + "}\n";
  body += lines(table.columns, "table[# * args.rows + row] = in#;");

  // A few rows cannot fill a GPU, and take as long as some thousands.
  const double stepCost = std::max(table.rows, 8192) * static_cast<double>(rule.nodes.size() + noiseCost);
  const auto batch = static_cast<std::uint32_t>(std::max(1.0, dispatchBudget / stepCost));
  const std::string noise = normalPairWgsl();
  const std::uint32_t end = sweep.firstStep + sweep.steps;
  for (std::uint32_t step = sweep.firstStep; step < end; step += batch) {
    plan_.push_back(
        dispatchOver(table, program, noise, body, {sweep.seed, step, std::min(step + batch, end)}));
  }
}

int GpuDevice::compile(const Circuit& circuit) {
  for (const Stage& stage : circuit.stages) {
    if (const auto* sum = std::get_if<PairSum>(&stage)) {
      pairSum(*sum, circuit.tables[sum->own.table], circuit.tables[sum->others.table]);
    } else {
      map(std::get<RowMap>(stage).rule, circuit.tables[std::get<RowMap>(stage).table], circuit.sweep);
    }
    plan_.back().kind = Command::Kind::Record;
    plan_.back().first = circuits_;
  }
  return circuits_++;
}

void GpuDevice::run(int circuit, int times) {
  plan_.push_back({.kind = Command::Kind::Replay, .first = circuit, .count = times});
}

/// A group takes one row, and its threads share out the others.
void GpuDevice::pairSum(const PairSum& sum, Table own, Table others) {
  const WgslProgram program = toWgsl(sum.rule.program);
  const bool isApart = own.buffer.id != others.buffer.id;
  const auto load = [](const Selection& from, std::size_t firstInput, const std::string& before,
                       const std::string& after) {
    std::string text;
    for (const int column : from.columns)
      text.append("let in")
          .append(std::to_string(firstInput++))
          .append(before)
          .append(std::to_string(column))
          .append(after);
    return text;
  };
  const auto overOthers = [&](const std::string& action) {
    return "for (var other = lane; other < args.options[1]; other += groupSize) {\n" +
           load(sum.others, sum.own.columns.size(), isApart ? " = others[" : " = table[",
                " * args.options[0] + other];\n") +
           program.statements + action + "}\n";
  };
  const std::size_t count = sum.sums.size();
  std::string body = "row = group.x;\n" + load(sum.own, 0, " = table[", " * args.rows + row];\n") +
                     lines(count, "var sum# = 0.0;");
  if (sum.rule.isLogSum) {
    body += "var top = -3e38;\n" + overOthers("top = max(top, out0);\n") +
            "top = acrossGroup(top, lane, true);\n" + overOthers("sum0 += exp(out0 - top);\n") +
            "sum0 = top + log(acrossGroup(sum0, lane, false));\n";
  } else {
    body +=
        overOthers(lines(count, "sum# += out#;")) + lines(count, "sum# = acrossGroup(sum#, lane, false);");
  }
  for (std::size_t k = 0; k < count; ++k)
    body += "if (lane == 0) { table[" + std::to_string(sum.sums[k]) + " * args.rows + row] = sum" +
            std::to_string(k) + "; }\n";
  const std::string declarations =
      std::string(isApart ? "@group(0) @binding(2) var<storage, read> others: array<f32>;" : "") + reduction;
  const std::array<std::uint32_t, 3> sizes{
      static_cast<std::uint32_t>(others.rows),
      static_cast<std::uint32_t>(std::min(others.rows, sum.others.mostRows))};
  Command& command = plan_.emplace_back(dispatchOver(own, program, declarations, body, sizes, pairGroupSize));
  if (isApart) command.buffers.push_back(others.buffer.id);
  command.count = std::min(own.rows, sum.own.mostRows);
}

void GpuDevice::sum(const Program& terms, Table table, Buffer sums) {
  const WgslProgram program = toWgsl(terms);
  const std::size_t count = terms.outputs.size();
  const std::string declarations =
      std::string("@group(0) @binding(2) var<storage, read_write> sums: array<f32>;") + reduction;
  std::string firstRow;
  for (int input = table.columns; input < terms.inputCount; ++input) {
    firstRow += "let in" + std::to_string(input) + " = table[" + std::to_string(input - table.columns) +
                " * args.rows];\n";
  }
  const std::string body =
      firstRow + lines(count, "var sum# = 0.0;") +
      "for (; row < args.rows; row += groups.x * groupSize) {\n" + loadRow(table) + program.statements +
      lines(count, "sum# += out#;") + "}\n" +
      lines(
          count,
          "sum# = acrossGroup(sum#, lane, false);\nif (lane == 0) { sums[# * groups.x + group.x] = sum#; }");
  Command& command = plan_.emplace_back(dispatchOver(table, program, declarations, body));
  command.buffers.push_back(sums.id);
  command.count = partialSums;
}

void GpuDevice::histogram(const Program& position, Table table, Buffer counts, int side) {
  const WgslProgram program = toWgsl(position);
  const std::string declarations =
      "@group(0) @binding(2) var<storage, read_write> counts: array<atomic<u32>>;";
  const std::string body = "if (row >= args.rows) { return; }\n" + loadRow(table) + program.statements + R"(
let side = args.options[0];
if (within(out0, f32(side)) * within(out1, f32(side)) > 0 && out0 >= 0 && out1 >= 0) {
  atomicAdd(&counts[u32(out1) * side + u32(out0)], 1u);
})";
  plan_.push_back({.kind = Command::Kind::Clear, .buffers = {counts.id}});
  plan_.push_back(dispatchOver(table, program, declarations, body, {static_cast<std::uint32_t>(side)}));
  plan_.back().buffers.push_back(counts.id);
}

}  // namespace optlab
