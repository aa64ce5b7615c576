// The module for functions of one variable, and convexity.
#include "bindings/conversions.hpp"
#include "calculus/convex_function.hpp"
#include "calculus/convex_set.hpp"
#include "calculus/critical_points.hpp"
#include "figures/contours.hpp"

namespace optlab::bindings {
namespace {

using namespace emscripten;

void bindOneVariable() {
  registerEnum<PointKind>();
  OPTLAB_RECORD(Derivatives, value, slope, curvature);
  OPTLAB_RECORD(CriticalPoint, x, value, kind, isSmooth, testIsSilent);
  register_type<std::vector<CriticalPoint>>("CriticalPoint[]");
  function("derivativesAt", &derivativesAt);
  OPTLAB_RECORD(Trend, rise, bend);
  OPTLAB_RECORD(Survey, criticalPoints, hasLevelStretch, trend);
  function("surveyOf", &surveyOf);
  function("taylorPolynomial", &taylorPolynomial);
  function("differenceErrors", &differenceErrors);

  OPTLAB_RECORD(Violation, from, to, x, excess);
  register_optional<Violation>();
  OPTLAB_RECORD(Hunt, chords, counterexample);
  OPTLAB_RECORD(Sides, left, right, sign);
  OPTLAB_RECORD(ChordReading, ends, middle, tangent);
  function("readChord", &readChord);
  function("checkChord", &checkChord);
  function("huntForCounterexample", &huntForCounterexample);
}

void bindSets() {
  OPTLAB_RECORD(PlaneSet, shape, other, isUnion, vertices);
  function("isKnownConvex", +[](const PlaneSet& set) { return set.isKnownConvex(); });
  function("contains", +[](const PlaneSet& set, const Vector& point) { return set.contains(point); });
  function(
      "partsOutside",
      +[](const PlaneSet& set, const Vector& from, const Vector& to) { return set.partsOutside(from, to); });
  function(
      "counterexampleIn",
      +[](const PlaneSet& set, Window window) { return set.counterexample(window).value_or(Vector()); });
  function(
      "shadeSet", +[](const PlaneSet& set, Window window, int side, const ContourStyle& style) {
        return shadeContours(set.depths(window, 160), {0}, side, style);
      });
}

}  // namespace

EMSCRIPTEN_BINDINGS(calculus) {
  bindOneVariable();
  bindSets();
}

}  // namespace optlab::bindings
