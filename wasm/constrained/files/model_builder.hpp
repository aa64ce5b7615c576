#pragma once

#include <string_view>
#include <unordered_map>

#include "constrained/model.hpp"

namespace optlab {

/// Σ coefficient · variable + constant. A variable may come more than once.
struct LinearSum {
  std::vector<std::pair<int, double>> terms;
  double constant = 0;

  void scale(double factor);
  void add(const LinearSum& other, double factor);
};

/// A model being read. It keeps views of the names, so their text must outlive it.
class ModelBuilder {
 public:
  /// The index of a variable, which is added if it is new.
  int variable(std::string_view name, int line);
  /// −1 if there is none.
  int findVariable(std::string_view name) const;
  int findRow(std::string_view name) const;

  /// A row with no name gets one from its place.
  int addRow(std::string_view name, double lower, double upper, int line);
  void addRow(std::string_view name, const LinearSum& sum, double lower, double upper, int line);
  void setObjective(const LinearSum& sum, int line);

  LinearModel& model() { return model_; }
  LinearModel finish();

 private:
  LinearModel model_;
  std::unordered_map<std::string_view, int> variables_;
  std::unordered_map<std::string_view, int> rows_;
  std::vector<double> gathered_;  // for each variable; all zero between calls
};

/// Files write infinity as 1e20 or more.
double boundFrom(double written);

/// Past this, double precision cannot keep a coefficient beside ordinary ones.
void checkCoefficient(double value, int line);

}  // namespace optlab
