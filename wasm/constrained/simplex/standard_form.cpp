#include "constrained/simplex/standard_form.hpp"

#include <algorithm>
#include <bit>
#include <numbers>

namespace optlab {
namespace {

bool isPlainModel(const LinearModel& model) {
  const auto isEveryday = [](const Coefficient& entry) {
    return std::abs(entry.value) >= 1e-3 && std::abs(entry.value) <= 1e5;
  };
  return model.isSmall() && std::ranges::all_of(model.coefficients, isEveryday);
}

double nearestPowerOfTwo(double value) {
  constexpr std::uint64_t exponentBits = 0x7FF0000000000000;
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(value * std::numbers::sqrt2) & exponentBits);
}

/// Rows and columns in turn are divided by the geometric mean of their largest and smallest entries.
/// Powers of 2 do that without rounding.
Vector scalesOf(const LinearModel& model) {
  const int n = model.variableCount();
  Vector scales = Vector::Ones(n + model.rowCount());
  Vector least(scales.size());
  Vector most(scales.size());
  for (int pass = 0; pass < 8; ++pass) {
    const bool isOnRows = pass % 2 == 0;
    least.setConstant(infinity);
    most.setZero();
    for (const auto& [row, column, value] : model.coefficients) {
      const int line = isOnRows ? n + row : column;
      const double size = std::abs(value) * scales[column] / scales[n + row];
      least[line] = std::min(least[line], size);
      most[line] = std::max(most[line], size);
    }
    for (Index line = 0; line < scales.size(); ++line) {
      if (most[line] == 0) continue;
      const double mean = std::sqrt(least[line] * most[line]);
      scales[line] *= isOnRows ? mean : 1 / mean;
    }
  }
  return scales.unaryExpr(&nearestPowerOfTwo);
}

}  // namespace

StandardForm::StandardForm(const LinearModel& model)
    : rowCount(model.rowCount()),
      structuralCount(model.variableCount()),
      isPlain(isPlainModel(model)),
      scales(isPlain ? Vector::Ones(variableCount()) : scalesOf(model)),
      mirrors(variableCount(), -1) {
  std::vector<Coefficient> entries = model.coefficients;
  for (auto& [row, column, value] : entries) value *= scales[column] / scales[structuralCount + row];
  for (int i = 0; i < rowCount; ++i) entries.push_back({i, structuralCount + i, -1});
  columns.assignColumns(entries, variableCount());
  rows.assignRows(entries, rowCount);

  std::vector<int> waiting(rowCount, -1);
  for (int j = 0; j < structuralCount; ++j) {
    if (columns[j].size() != 1) continue;
    int& other = waiting[columns[j][0].index];
    if (other >= 0 && columns[other][0].value == -columns[j][0].value) {
      mirrors[other] = j;
      mirrors[j] = other;
      other = -1;
    } else {
      other = j;
    }
  }
}

}  // namespace optlab
