#include "constrained/sensitivity.hpp"

#include <algorithm>

namespace optlab {
namespace {

/// Intervals take two programs each, so they are for models with no more rows and variables than this
/// together.
constexpr int mostForIntervals = 100;

/// The values of t that keep some quantities within their bounds.
struct Leeway {
  double least = -infinity;
  double most = infinity;

  /// Demands lower ≤ value + rate · t ≤ upper.
  void keep(double value, double rate, double lower, double upper) {
    if (rate == 0) return;
    const double down = std::min(lower - value, 0.0) / rate;
    const double up = std::max(upper - value, 0.0) / rate;
    least = std::max(least, std::min(down, up));
    most = std::min(most, std::max(down, up));
  }
};

/// A reduced cost, changing at `rate`, must keep the sign that holds its variable in place.
void keepOptimal(Leeway& leeway, const Simplex& simplex, int j, double rate) {
  if (simplex.lower(j) == simplex.upper(j)) return;
  const Place place = simplex.basis()[j];
  leeway.keep(simplex.reducedCost(j), rate, place == Place::AtUpper ? -infinity : 0,
              place == Place::AtLower ? infinity : 0);
}

/// A sum that cancels to rounding error is zero.
double shifted(double value, double shift) {
  return std::abs(value + shift) <= 1e-13 * std::abs(value) ? 0 : value + shift;
}

/// A set is a single point if a direction in general position has the same least and greatest point.
Uniqueness uniquenessOf(Simplex face, double sign, Search search) {
  const int count = face.form().structuralCount;
  const Vector direction = Vector::NullaryExpr(
      count, [](Index j) { return 1 + std::fmod(static_cast<double>(j * j + 1) * 0.7548776662, 1.0); });
  const auto furthest = [&](const Vector& costs) {
    face.setCosts(costs);
    return face.solve() == Status::Optimal ? face.solution() : Vector();
  };
  const Vector one = furthest(direction);
  if (face.status() == Status::Infeasible) return {};
  const Vector other = furthest(-direction);
  const bool isBounded = one.size() == count && other.size() == count;
  if (isBounded &&
      ((one - other).array().abs() <= 1e-7 * one.array().abs() + 1e-10 * one.lpNorm<Eigen::Infinity>()).all())
    return {.isUnique = true};

  Matrix intervals(search == Search::Intervals && face.form().variableCount() <= mostForIntervals ? count : 0,
                   2);
  for (int j = 0; j < intervals.rows(); ++j) {
    for (const int side : {0, 1}) {
      const double way = side == 0 ? 1 : -1;
      const Vector point = furthest(sign * way * Vector::Unit(count, j));
      intervals(j, side) = point.size() > 0 ? sign * point[j] + 0.0 : -way * infinity;
    }
  }
  return {.isUnique = false, .intervals = intervals};
}

}  // namespace

Vector dualsOf(const LinearModel& model, const Simplex& simplex) {
  Vector duals(model.rowCount());
  for (int i = 0; i < duals.size(); ++i)
    duals[i] = model.sign() * simplex.reducedCost(model.variableCount() + i) + 0.0;
  return duals;
}

Vector reducedCostsOf(const LinearModel& model, const Simplex& simplex) {
  Vector costs(model.variableCount());
  for (int j = 0; j < costs.size(); ++j) costs[j] = model.sign() * simplex.reducedCost(j) + 0.0;
  return costs;
}

double rightHandSideOf(const Row& row, double activity) {
  return row.upper - activity <= activity - row.lower ? row.upper : row.lower;
}

Matrix rightHandSideRanges(const LinearModel& model, const Simplex& simplex) {
  Matrix ranges(model.rowCount(), 2);
  for (int i = 0; i < model.rowCount(); ++i) {
    const int own = model.variableCount() + i;
    const Row& row = model.rows[i];
    const double activity = simplex.value(own);
    const double side = rightHandSideOf(row, activity);
    const bool isEquation = row.lower == row.upper;
    if (simplex.basis()[own] == Place::Basic) {
      ranges(i, 0) = isEquation ? side : side == row.upper ? activity : -infinity;
      ranges(i, 1) = isEquation ? side : side == row.upper ? infinity : activity;
      continue;
    }
    Leeway leeway;
    if (!isEquation)
      leeway.keep(side, 1, side == row.upper ? row.lower : -infinity,
                  side == row.upper ? infinity : row.upper);
    const Vector rates = simplex.ratesOf(own);
    for (int k = 0; k < rates.size(); ++k) {
      const int j = simplex.basic()[k];
      leeway.keep(simplex.value(j), rates[k], simplex.lower(j), simplex.upper(j));
    }
    ranges.row(i) << shifted(side, leeway.least), shifted(side, leeway.most);
  }
  return ranges;
}

Matrix costRanges(const LinearModel& model, const Simplex& simplex) {
  std::vector<Leeway> leeways(model.variableCount());
  for (int j = 0; j < model.variableCount(); ++j) {
    if (simplex.basis()[j] != Place::Basic) keepOptimal(leeways[j], simplex, j, model.sign());
  }
  for (int k = 0; k < model.rowCount(); ++k) {
    const int basic = simplex.basic()[k];
    if (basic >= model.variableCount()) continue;
    const Vector rates = simplex.ratesIn(k);
    for (int j = 0; j < rates.size(); ++j) {
      if (rates[j] != 0) keepOptimal(leeways[basic], simplex, j, model.sign() * rates[j]);
    }
  }
  Matrix ranges(model.variableCount(), 2);
  for (int j = 0; j < ranges.rows(); ++j)
    ranges.row(j) << shifted(model.variables[j].cost, leeways[j].least),
        shifted(model.variables[j].cost, leeways[j].most);
  return ranges;
}

/// The optima are the feasible points that leave every variable with a reduced cost where it is.
Uniqueness solutionUniqueness(const LinearModel& model, const Simplex& simplex, Search search) {
  const auto costsNothing = [&](int j) {
    return simplex.basis()[j] != Place::Basic && simplex.lower(j) < simplex.upper(j) &&
           simplex.reducedCost(j) == 0;
  };
  const int count = model.variableCount() + model.rowCount();
  bool hasTie = false;
  for (int j = 0; j < count; ++j) hasTie |= costsNothing(j);
  if (!hasTie) return {.isUnique = true};
  if (search == Search::None) return {};
  Simplex face = simplex;
  for (int j = 0; j < count; ++j) {
    if (simplex.reducedCost(j) != 0) face.setBounds(j, simplex.value(j), simplex.value(j));
  }
  return uniquenessOf(std::move(face), 1, search);
}

/// The optimal duals are those that complement this solution: a variable that is not at a bound has no
/// reduced cost, and one that is has a reduced cost of the sign that holds it there.
Uniqueness dualUniqueness(const LinearModel& model, const Simplex& simplex, Search search) {
  const auto isAtLower = [&](int j) { return simplex.isAt(j, simplex.lower(j)); };
  const auto isAtUpper = [&](int j) { return simplex.isAt(j, simplex.upper(j)); };
  if (std::ranges::none_of(simplex.basic(), [&](int j) { return isAtLower(j) || isAtUpper(j); }))
    return {.isUnique = true};
  if (search == Search::None) return {};
  LinearModel face;
  for (int i = 0; i < model.rowCount(); ++i) {
    const int own = model.variableCount() + i;
    face.add(Variable{.lower = isAtUpper(own) ? -infinity : 0, .upper = isAtLower(own) ? infinity : 0});
  }
  for (int j = 0; j < model.variableCount(); ++j) {
    const double cost = model.sign() * model.variables[j].cost;
    face.add(Row{.lower = isAtLower(j) ? -infinity : cost, .upper = isAtUpper(j) ? infinity : cost});
  }
  for (const Coefficient& entry : model.coefficients) face.set(entry.column, entry.row, entry.value);
  return uniquenessOf(Simplex(face), model.sign(), search);
}

Vector objectiveAgainst(const LinearModel& model, Simplex simplex, int row, const Vector& sides) {
  const int own = model.variableCount() + row;
  const auto& [name, lower, upper] = model.rows[row];
  const double side = rightHandSideOf(model.rows[row], simplex.value(own));
  Vector objectives = Vector::Constant(sides.size(), NAN);
  for (Index k = 0; k < sides.size(); ++k) {
    const double least = side == lower ? sides[k] : lower;
    const double most = side == upper ? sides[k] : upper;
    if (least > most) continue;
    simplex.setBounds(own, least, most);
    if (simplex.solveDual() == Status::Optimal) objectives[k] = model.objectiveAt(simplex.solution());
  }
  return objectives;
}

}  // namespace optlab
