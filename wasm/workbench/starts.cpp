#include "workbench/starts.hpp"

#include "constrained/files/lines.hpp"
#include "core/text.hpp"
#include "formula/evaluator.hpp"

namespace optlab {
namespace {

bool isSame(double a, double b, double dust = 1e-10) { return std::abs(a - b) <= 1e-7 * std::abs(b) + dust; }

}  // namespace

Vector readStart(const std::string& text, const std::vector<std::string>& names) {
  if (isOneOf(trimmed(text), {"auto", ""})) return {};
  Vector start = Vector::Ones(std::ssize(names));
  const std::string all = text + ',';
  std::size_t unnamed = 0;
  for (std::size_t from = 0, to = 0; (to = all.find_first_of(",;", from)) != std::string::npos;
       from = to + 1) {
    const std::string item = all.substr(from, to - from);
    const std::size_t equals = item.find('=');
    std::string name(trimmed(std::string_view(item).substr(0, equals)));
    std::erase(name, '_');
    const std::size_t at =
        equals == std::string::npos ? unnamed++ : std::ranges::find(names, name) - names.begin();
    if (at >= names.size() && equals != std::string::npos)
      throw InputError("start", inQuotes(name) + " is not among " + listed(names) + ".");
    try {
      Evaluator number(Formula(item.substr(equals + 1), Variables::named({}), "start").valueProgram());
      number.run({});
      if (!(std::abs(number.output(0)) < 1e100)) throw InputError("start", "");
      if (at < names.size()) start[static_cast<Index>(at)] = number.output(0);
    } catch (const InputError&) {
      throw InputError("start",
                       inQuotes(trimmed(item)) + " is not a number. Give auto, numbers, or name=number.");
    }
  }
  if (unnamed > 0 && unnamed != names.size())
    throw InputError("start", "Give " + counted(static_cast<int>(names.size()), "number") + ", for " +
                                  listed(names) + ".");
  return start;
}

Multistart::Multistart(std::vector<Vector> starts, std::function<Trial(const Vector&)> open, double sign,
                       bool isConvex)
    : starts_(std::move(starts)), open_(std::move(open)), sign_(sign), isConvex_(isConvex) {
  openNext();
}

void Multistart::openNext() {
  trial_.reset();
  if (isConvex_ && !findings_.empty() && findings_[best_].isSolved()) return;
  while (!trial_ && findings_.size() < starts_.size()) {
    try {
      trial_ = open_(starts_[findings_.size()]);
    } catch (const InputError& error) {
      findings_.push_back({{Status::Diverged, error.what()}});
    }
  }
}

/// A run that did not converge still wins with a clearly better value, which shows the others to be only
/// local.
bool Multistart::isBetter(const Finding& a, const Finding& b) const {
  if (std::isnan(a.objective) || std::isnan(b.objective)) return !std::isnan(a.objective);
  if (isSame(a.objective, b.objective, 1e-18)) return a.isSolved() && !b.isSolved();
  return sign_ * a.objective < sign_ * b.objective;
}

void Multistart::advance(int count) {
  for (int k = 0; k < count && trial_; ++k) {
    if (trial_->step()) {
      ++steps_;
      continue;
    }
    findings_.push_back(trial_->finding());
    if (isBetter(findings_.back(), findings_[best_]) || findings_[best_].solution.size() == 0)
      best_ = findings_.size() - 1;
    openNext();
  }
}

Vector Multistart::startToPassOn() const {
  if (findings_.empty() || !findings_[best_].isSolved()) return starts_[best_];
  return findings_[best_].solution.unaryExpr([](double x) {
    const double unit = std::pow(10, 2 - std::floor(std::log10(std::abs(x))));
    return unit < 1e15 ? std::round(x * unit) / unit : x;
  });
}

Finding Multistart::finding() const {
  if (trial_) {
    Finding now = trial_->finding();
    now.outcome = {.message = "Running, from start " + text(static_cast<double>(findings_.size() + 1)) + "."};
    return now;
  }
  Finding best = findings_[best_];
  if (!best.isSolved()) return best;
  best.isGlobal = isConvex_;
  best.outcome.status = isConvex_ ? Status::Optimal : Status::Converged;
  const auto count = [&](auto test) { return static_cast<double>(std::ranges::count_if(findings_, test)); };
  const double agreeing = count([&](const Finding& each) { return isSame(each.objective, best.objective); });
  const double others =
      count([&](const Finding& each) { return each.isSolved() && !isSame(each.objective, best.objective); });
  best.outcome.message +=
      isConvex_ ? " The problem is convex, so this optimum is global."
      : findings_.size() == 1
          ? " This optimum may be only local: another start could do better."
          : " This optimum may be only local. Of " + counted(static_cast<int>(findings_.size()), "start") +
                ", " + text(agreeing) + " reached its value, " +
                (others > 0 ? "and " + text(others) + " a worse local optimum." : "and none did better.");
  return best;
}

}  // namespace optlab
