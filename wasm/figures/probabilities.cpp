#include "figures/probabilities.hpp"

namespace optlab {

/// They are drawn as contours of the logit, which is linear, so a coarse grid places them well.
Contours shadeProbabilities(const Vector& b, Window window, int side, const ContourStyle& style) {
  const std::vector<double> levels{0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99};
  std::vector<double> logits = levels;
  for (double& p : logits) p = std::log(p / (1 - p));
  const Matrix z = tabulate(window, 64, [&](double x, double y) { return b[0] + b[1] * x + b[2] * y; });
  Contours contours = shadeContours(z, logits, side, style);
  contours.levels = levels;
  return contours;
}

}  // namespace optlab
