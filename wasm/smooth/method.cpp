#include "smooth/method.hpp"

#include "core/input_error.hpp"
#include "smooth/methods/adagrad.hpp"
#include "smooth/methods/adam.hpp"
#include "smooth/methods/bfgs.hpp"
#include "smooth/methods/exponentiated_gradient.hpp"
#include "smooth/methods/gradient_descent.hpp"
#include "smooth/methods/lbfgs.hpp"
#include "smooth/methods/momentum.hpp"
#include "smooth/methods/nesterov.hpp"
#include "smooth/methods/newton.hpp"
#include "smooth/methods/projected_gradient.hpp"
#include "smooth/methods/rmsprop.hpp"
#include "smooth/rule_method.hpp"
#include "smooth/search_method.hpp"

namespace optlab {
namespace {

template <class Rule>
std::unique_ptr<Method> byRule(Rule rule) {
  return std::make_unique<RuleMethod<Rule>>(rule);
}

template <class Along>
std::unique_ptr<Method> along(Along direction, LineSearch usual, const MethodSettings& settings) {
  LineSearch search = usual;
  if (settings.search == "none") search = fullStep;
  if (settings.search == "backtracking") search = backtrack;
  if (settings.search == "wolfe") search = wolfeSearch;
  return std::make_unique<SearchMethod>(std::make_unique<Along>(std::move(direction)), search, settings.rate);
}

}  // namespace

std::unique_ptr<Method> makeMethod(const MethodSettings& settings) {
  const std::string& name = settings.name;
  const double rate = settings.rate;
  const bool searches = settings.search != "auto" && settings.search != "none";
  if (name == "gd" && searches) return along(SteepestDescent{}, backtrack, settings);
  if (name == "newton") return along(Newton{}, fullStep, settings);
  if (name == "damped-newton") return along(DampedNewton{}, backtrack, settings);
  if (name == "bfgs") return along(Bfgs{}, wolfeSearch, settings);
  if (name == "lbfgs") return along(Lbfgs(settings.memory), wolfeSearch, settings);

  if (searches) throw InputError("search", name + " takes no line search. Use auto for it.");
  if (name == "gd") return byRule(GradientDescent{rate});
  if (name == "momentum") return byRule(Momentum{rate, settings.beta});
  if (name == "nesterov") return byRule(Nesterov{{rate, settings.beta}});
  if (name == "adagrad") return byRule(AdaGrad{rate, settings.epsilon});
  if (name == "rmsprop") return byRule(RmsProp{rate, settings.decay, settings.epsilon});
  if (name == "adam") return byRule(Adam{rate, settings.beta1, settings.beta2, settings.epsilon});
  if (name == "projected") return std::make_unique<ProjectedGradient>(settings.constraint, rate);
  if (name == "exponentiated") return std::make_unique<ExponentiatedGradient>(rate);
  throw InputError("method", "There is no method “" + name + "”.");
}

}  // namespace optlab
