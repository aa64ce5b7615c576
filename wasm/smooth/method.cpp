#include "smooth/method.hpp"

#include "core/input_error.hpp"
#include "smooth/methods/gradient_descent.hpp"

namespace optlab {

std::unique_ptr<Method> makeMethod(const MethodSettings& settings) {
  if (settings.name == "gd") return std::make_unique<GradientDescent>(settings.rate);
  throw InputError("method", "There is no method “" + settings.name + "”.");
}

}  // namespace optlab
