// The state of the simplex method, and what its primal and dual forms share.
#include "constrained/simplex/simplex.hpp"

#include <algorithm>
#include <utility>

namespace optlab {
namespace {

/// The geometric mean of the sizes that are neither zero nor infinite; 1 if there are none.
double typicalSize(const Vector& values) {
  int sum = 0;
  int count = 0;
  for (const double value : values) {
    if (value == 0 || !std::isfinite(value)) continue;
    sum += std::ilogb(value);
    ++count;
  }
  return count == 0 ? 1 : std::ldexp(1.0, sum / count);
}

/// A tableau entry below this is rounding error.
constexpr double dust = 1e-13;

}  // namespace

Simplex::Simplex(const LinearModel& model, PivotRule rule)
    : form_(std::make_shared<StandardForm>(model)),
      rule_(rule != PivotRule::Auto ? rule
            : model.isSmall()       ? PivotRule::Dantzig
                                    : PivotRule::Steepest),
      places_(form_->variableCount(), Place::AtLower) {
  const int n = form_->structuralCount;
  for (Vector* each : {&costs_, &lower_, &upper_, &values_, &phaseCosts_, &reducedCosts_, &row_})
    each->setZero(form_->variableCount());
  for (Vector* each : {&column_, &inverseRow_, &work_}) each->setZero(form_->rowCount);
  rowWeights_.setOnes(form_->variableCount());
  for (int i = 0; i < form_->rowCount; ++i) {
    basic_.push_back(n + i);
    places_[n + i] = Place::Basic;
    setBounds(n + i, model.rows[i].lower, model.rows[i].upper);
  }
  for (int j = 0; j < n; ++j) setBounds(j, model.variables[j].lower, model.variables[j].upper);
  // Tolerances shrink with a model in tiny units. They do not grow, since a few large bounds prove nothing.
  primalTolerance_ = 1e-9 * std::min({1.0, typicalSize(lower_), typicalSize(upper_)});
  setCosts(model.sign() * model.costs());
  if (!form_->isPlain) crash();
  refactor();
  resetEdgeWeights();
  prepare();
  if ((lower_.array() > upper_.array()).any()) status_ = Status::Infeasible;
}

/// Gives each equation a variable of the model in place of its own, which is fixed and would have to leave.
/// Each column taken has no entry in the rows taken before, so the basis stays triangular.
void Simplex::crash() {
  const int n = form_->structuralCount;
  std::vector<int> order;
  for (int j = 0; j < n; ++j) {
    if (lower_[j] < upper_[j]) order.push_back(j);
  }
  std::ranges::sort(order, {}, [&](int j) { return std::pair(form_->columns[j].size(), j); });
  for (const int j : order) {
    double largest = 0;
    Entry best{-1, 0};
    bool isBlocked = false;
    for (const auto& [i, value] : form_->columns[j]) {
      isBlocked |= basic_[i] < n;
      largest = std::max(largest, std::abs(value));
      if (lower_[n + i] == upper_[n + i] && std::abs(value) > std::abs(best.value)) best = {i, value};
    }
    if (isBlocked || best.index < 0 || std::abs(best.value) < 0.5 * largest) continue;
    const bool needsMirror = hasMirror(j) && lower_[n + best.index] * best.value < 0;
    basic_[best.index] = needsMirror ? form_->mirrors[j] : j;
    places_[basic_[best.index]] = Place::Basic;
    places_[n + best.index] = Place::AtLower;
    placeAtBound(n + best.index);
  }
}

void Simplex::setBounds(int variable, double lower, double upper) {
  lower_[variable] = lower / form_->scales[variable];
  upper_[variable] = upper / form_->scales[variable];
  const double before = values_[variable];
  if (places_[variable] != Place::Basic) placeAtBound(variable);
  hasStaleValues_ |= values_[variable] != before;
  status_ = Status::Running;
  conclusions_ = perturbations_ = stalls_ = 0;
}

void Simplex::setCosts(const Vector& costs) {
  costs_.head(costs.size()) = costs.cwiseProduct(form_->scales.head(costs.size()));
  dualTolerance_ = 1e-10 * typicalSize(costs_) + 1e-15 * costs_.lpNorm<Eigen::Infinity>();
  hasStaleCosts_ = true;
  status_ = Status::Running;
  conclusions_ = perturbations_ = stalls_ = 0;
}

void Simplex::startFrom(const Basis& basis) {
  places_ = basis;
  basic_.clear();
  for (int j = 0; j < form_->variableCount(); ++j) {
    if (places_[j] == Place::Basic) {
      basic_.push_back(j);
    } else {
      placeAtBound(j);
    }
  }
  rowWeights_.setOnes();
  status_ = Status::Running;
  refactor();
}

void Simplex::placeAtBound(int variable) {
  const bool hasLower = lower_[variable] > -infinity;
  const bool hasUpper = upper_[variable] < infinity;
  Place& place = places_[variable];
  place = hasUpper && (place == Place::AtUpper || !hasLower) ? Place::AtUpper
          : hasLower                                         ? Place::AtLower
                                                             : Place::AtZero;
  values_[variable] = place == Place::AtUpper ? upper_[variable] : hasLower ? lower_[variable] : 0;
}

void Simplex::refactor() {
  for (const int j : basic_) places_[j] = Place::AtZero;
  const std::vector<int> before = basic_;
  factors_.factor(*form_, basic_);
  for (const int j : basic_) places_[j] = Place::Basic;
  for (const int j : before) {
    if (places_[j] != Place::Basic) placeAtBound(j);
  }
  hasStaleValues_ = hasStaleCosts_ = true;
}

/// Corrects the basic values by their residual, which also undoes the rounding of earlier pivots.
void Simplex::computeValues() {
  work_.setZero();
  for (int j = 0; j < form_->variableCount(); ++j) {
    if (values_[j] != 0) form_->columns.addTo(work_, j, -values_[j]);
  }
  factors_.solve(work_);
  for (int i = 0; i < form_->rowCount; ++i) values_[basic_[i]] += work_[i];
  hasStaleValues_ = false;
}

/// d = c − Aᵀy, with y = B⁻ᵀc_B. Returns how far from zero the basic ones came out.
double Simplex::computeReducedCosts() {
  for (int i = 0; i < form_->rowCount; ++i) work_[i] = phaseCosts_[basic_[i]];
  factors_.solveTransposed(work_);
  reducedCosts_ = phaseCosts_;
  for (int i = 0; i < form_->rowCount; ++i) {
    if (work_[i] != 0) form_->rows.addTo(reducedCosts_, i, -work_[i]);
  }
  double error = 0;
  for (const int j : basic_) error = std::max(error, std::abs(std::exchange(reducedCosts_[j], 0)));
  hasStaleCosts_ = false;
  return error;
}

/// column_ = B⁻¹a.
void Simplex::solveColumn(int variable) {
  column_.setZero();
  form_->columns.addTo(column_, variable, 1);
  factors_.solve(column_);
  columnNonzeros_.clear();
  for (int i = 0; i < form_->rowCount; ++i) {
    if (std::abs(column_[i]) > dust) columnNonzeros_.push_back(i);
  }
}

/// inverseRow_ = that row of B⁻¹, and row_ = that row of B⁻¹[A −I]. Only nonbasic variables are listed.
void Simplex::solveRow(int row) {
  inverseRow_.setZero();
  inverseRow_[row] = 1;
  factors_.solveTransposed(inverseRow_);
  row_.setZero();
  for (int i = 0; i < form_->rowCount; ++i) {
    if (std::abs(inverseRow_[i]) > dust) form_->rows.addTo(row_, i, inverseRow_[i]);
  }
  rowNonzeros_.clear();
  for (int j = 0; j < form_->variableCount(); ++j) {
    if (std::abs(row_[j]) > dust && places_[j] != Place::Basic) rowNonzeros_.push_back(j);
  }
}

/// The pivot has been computed twice, from its row and from its column.
bool Simplex::pivotIsAccurate(int entering, int row) const {
  return std::abs(row_[entering] - column_[row]) <= 1e-7 * std::abs(column_[row]);
}

/// Changes a nonbasic variable, whose column has been solved, and the basic ones with it.
void Simplex::move(int variable, double change) {
  values_[variable] += change;
  for (const int i : columnNonzeros_) values_[basic_[i]] -= change * column_[i];
  isSettled_ = false;
}

void Simplex::exchange(int entering, int row, bool leavesAtUpper) {
  const int leaving = basic_[row];
  const double dualStep = reducedCosts_[entering] / column_[row];
  for (const int j : rowNonzeros_) reducedCosts_[j] -= dualStep * row_[j];
  reducedCosts_[entering] = 0;
  reducedCosts_[leaving] = -dualStep - (isInPhaseOne_ ? std::exchange(phaseCosts_[leaving], 0) : 0);
  places_[leaving] = leavesAtUpper ? Place::AtUpper : Place::AtLower;
  places_[entering] = Place::Basic;
  basic_[row] = entering;
  factors_.replace(row, column_, columnNonzeros_);
}

/// Positive above the upper bound, negative below the lower, and 0 within the tolerance of both.
double Simplex::violationOf(int variable) const {
  const double value = values_[variable];
  const double tolerance = primalTolerance_ + 1e-13 * std::abs(value);
  if (value > upper_[variable] + tolerance) return value - upper_[variable];
  return value < lower_[variable] - tolerance ? value - lower_[variable] : 0;
}

double Simplex::infeasibility() const {
  double total = 0;
  for (const int j : basic_) total += std::abs(violationOf(j));
  return total;
}

bool Simplex::isAt(int variable, double bound) const {
  const double scaled = bound / form_->scales[variable];
  return std::isfinite(bound) &&
         std::abs(values_[variable] - scaled) <= primalTolerance_ + 1e-13 * std::abs(scaled);
}

Vector Simplex::solution() const {
  Vector x(form_->structuralCount);
  for (int j = 0; j < x.size(); ++j) {
    const double whole = std::round(value(j));
    const bool isDust = std::abs(values_[j]) < 1e-4 * primalTolerance_;
    x[j] = (isDust ? 0 : std::abs(value(j) - whole) <= 1e-14 * std::abs(whole) ? whole : value(j)) + 0.0;
  }
  return x;
}

double Simplex::reducedCost(int variable) const {
  const double scaled = reducedCosts_[variable];
  return std::abs(scaled) > (isInPhaseOne_ ? dust : dualTolerance_) ? scaled / form_->scales[variable] : 0;
}

double Simplex::certificateWeight(int variable) const {
  const double weight = phaseCosts_[variable] - reducedCosts_[variable];
  const bool isDust =
      std::abs(weight) <= dust || std::isinf(weight > 0 ? upper_[variable] : lower_[variable]);
  return isDust ? 0 : weight / form_->scales[variable];
}

Vector Simplex::ratesOf(int variable) const {
  Vector rates = Vector::Zero(form_->rowCount);
  form_->columns.addTo(rates, variable, -1);
  factors_.solve(rates);
  for (int i = 0; i < rates.size(); ++i)
    rates[i] = std::abs(rates[i]) > 1e-11 ? rates[i] * form_->scales[basic_[i]] / form_->scales[variable] : 0;
  return rates;
}

Vector Simplex::ratesIn(int row) const {
  Vector inverseRow = -Vector::Unit(form_->rowCount, row);
  factors_.solveTransposed(inverseRow);
  Vector rates(form_->variableCount());
  for (int j = 0; j < rates.size(); ++j) {
    const double rate = places_[j] == Place::Basic ? 0 : form_->columns.dot(j, inverseRow);
    rates[j] = std::abs(rate) > 1e-11 ? rate * form_->scales[basic_[row]] / form_->scales[j] : 0;
  }
  return rates;
}

}  // namespace optlab
