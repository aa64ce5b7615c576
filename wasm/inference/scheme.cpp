#include "inference/scheme.hpp"

#include <ranges>

#include "formula/differentiate.hpp"
#include "formula/evaluator.hpp"
#include "formula/properties.hpp"

namespace optlab {

Columns Scheme::take(int count) {
  auto taken = std::views::iota(columns, columns + count) | std::ranges::to<std::vector>();
  columns += count;
  return taken;
}

Exprs RowRecorder::get(const Columns& columns) const {
  Exprs values;
  for (const int column : columns) values.push_back(values_[column]);
  return values;
}

void RowRecorder::set(const Columns& columns, const Exprs& values) {
  for (std::size_t k = 0; k < columns.size(); ++k) values_[columns[k]] = values[k];
}

Exprs RowRecorder::normals(int count) {
  const Exprs drawn = graph_.inputs(count, inputs_);
  inputs_ += (count + 1) / 2 * 2;
  return drawn;
}

RowMap RowRecorder::finish() {
  if (clock_ && inputs_ > std::ssize(values_)) values_[*clock_] = values_[*clock_] + 1.0;
  return {{values_, inputs_}};
}

Probe::Probe(Scheme& scheme, const Potential& potential, Columns at, bool hasValue)
    : potential_(potential),
      at_(std::move(at)),
      sums_(scheme.take(potential.rows.size() == 0 ? 0 : potential.dimension + (hasValue ? 1 : 0))) {}

void Probe::sumData(std::vector<Stage>& stages) const {
  if (!hasData()) return;
  const int dimension = potential_.dimension;
  stages.emplace_back(
      PairSum{logisticTerm(dimension, sums_.size() > at_.size()), {0, at_}, {1, Scheme(dimension).x}, sums_});
}

Probe::Reading Probe::read(RowRecorder& row) const {
  const Exprs x = row.get(at_);
  Reading reading{potential_.own(row.graph(), x)};
  reading.gradient = gradientOf(reading.value, x);
  for (std::size_t k = 0; k < sums_.size(); ++k) {
    Expr& total = k < x.size() ? reading.gradient[k] : reading.value;
    total = total - row[sums_[k]];
  }
  return reading;
}

Exprs Probe::allowed(RowRecorder& row, const Exprs& from, const Exprs& to) const {
  const Expr isInside = insideDomain(potential_.own(row.graph(), to));
  Exprs next;
  for (std::size_t k = 0; k < to.size(); ++k) next.push_back(select(isInside, to[k], from[k]));
  return next;
}

std::vector<Matrix> preciseIterates(const Scheme& scheme, const Potential& potential, const Matrix& start,
                                    int steps, const std::vector<Matrix>& noise) {
  Matrix table = Matrix::Zero(start.rows(), scheme.columns);
  table.leftCols(start.cols()) = start;
  auto draws = noise.begin();
  const auto map = [&](const Program& program) {
    Evaluator rule(program);
    const Matrix* normals = program.inputCount > scheme.columns ? &*draws++ : nullptr;
    for (Index i = 0; i < table.rows(); ++i) {
      std::vector<double> inputs(table.row(i).begin(), table.row(i).end());
      if (normals != nullptr) inputs.insert(inputs.end(), normals->row(i).begin(), normals->row(i).end());
      inputs.resize(program.inputCount);
      rule.run(inputs);
      for (int c = 0; c < scheme.columns; ++c) table(i, c) = rule.output(c);
    }
  };
  const auto add = [&](const PairSum& sum) {
    Evaluator rule(sum.rule.program);
    const Matrix& others = sum.others.table == 0 ? table : potential.rows;
    for (Index i = 0; i < table.rows(); ++i) {
      for (const int column : sum.sums) table(i, column) = 0;
      for (Index j = 0; j < others.rows() && j < sum.others.mostRows; ++j) {
        std::vector<double> inputs;
        inputs.reserve(sum.rule.program.inputCount);
        for (const int column : sum.own.columns) inputs.push_back(table(i, column));
        for (const int column : sum.others.columns) inputs.push_back(others(j, column));
        rule.run(inputs);
        for (std::size_t k = 0; k < sum.sums.size(); ++k) table(i, sum.sums[k]) += rule.output(k);
      }
    }
  };
  std::vector<Matrix> iterates;
  for (int step = 0; step <= steps; ++step) {
    for (const Stage& stage : step == 0 ? scheme.prepare : scheme.step) {
      if (const auto* sum = std::get_if<PairSum>(&stage)) {
        add(*sum);
      } else {
        map(std::get<RowMap>(stage).rule);
      }
    }
    if (step > 0) iterates.emplace_back(table.leftCols(start.cols()));
  }
  return iterates;
}

}  // namespace optlab
