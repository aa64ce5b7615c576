// What every module has.
#include <emscripten/em_js.h>

#include "bindings/conversions.hpp"
#include "core/window.hpp"
#include "figures/contours.hpp"
#include "formula/formula.hpp"

// Arrays are grown by push: one made at its full length has holes, and is slow to send from a worker.
// clang-format off
EM_JS(emscripten::EM_VAL, rowsFromColumns, (const double* data, int rows, int columns), {
  const result = [];
  for (let i = 0; i < rows; i++) {
    const row = [];
    for (let j = 0; j < columns; j++) row.push(HEAPF64[(data >> 3) + j * rows + i]);
    result.push(row);
  }
  return Emval.toHandle(result);
});
EM_JS(emscripten::EM_VAL, listFrom, (const double* data, int size), {
  const result = [];
  for (let i = 0; i < size; i++) result.push(HEAPF64[(data >> 3) + i]);
  return Emval.toHandle(result);
});
EM_JS(void, columnsFromRows, (emscripten::EM_VAL handle, double* data, int columns), {
  const rows = Emval.toValue(handle);
  rows.forEach((row, i) => {
    for (let j = 0; j < columns; j++) HEAPF64[(data >> 3) + j * rows.length + i] = row[j];
  });
});
// clang-format on

namespace optlab::bindings {

val Plain<Vector>::toJs(const Vector& v) { return val::take_ownership(listFrom(v.data(), v.size())); }

Vector Plain<Vector>::fromJs(const val& array) {
  Vector v(array["length"].as<int>());
  viewOf(v.data(), v.size()).call<void>("set", array);
  return v;
}

val Plain<Matrix>::toJs(const Matrix& m) {
  return val::take_ownership(rowsFromColumns(m.data(), m.rows(), m.cols()));
}

Matrix Plain<Matrix>::fromJs(const val& rows) {
  const int count = rows["length"].as<int>();
  Matrix m(count, count == 0 ? 0 : rows[0]["length"].as<int>());
  columnsFromRows(rows.as_handle(), m.data(), m.cols());
  return m;
}

EMSCRIPTEN_BINDINGS(common) {
  using namespace emscripten;
  register_type<Vector>("number[]");
  register_type<Matrix>("number[][]");
  register_type<std::vector<double>>("number[]");
  register_type<std::vector<int>>("number[]");
  register_type<std::vector<Matrix>>("number[][][]");
  register_type<std::vector<std::string>>("string[]");
  register_type<std::vector<float>>("Float32Array<ArrayBuffer>");
  register_type<std::vector<std::uint32_t>>("Uint32Array<ArrayBuffer>");
  registerEnum<Status>();

  OPTLAB_RECORD(Refusal, parameter, refusal, column);
  OPTLAB_RECORD(Evidence, quantity, value, threshold);
  register_optional<Evidence>();
  OPTLAB_RECORD(Outcome, status, message, evidence);
  value_array<Window>("Window")
      .element(&Window::left)
      .element(&Window::right)
      .element(&Window::bottom)
      .element(&Window::top);

  OPTLAB_RECORD(Image, width, height, pixels);
  OPTLAB_RECORD(ContourStyle, ramp, line);
  OPTLAB_RECORD(Contours, image, levels, bands, hasGaps);

  openable<Formula, std::string, int>("Formula")
      .function("mathML", &Formula::mathML)
      .function(
          "hasKinkAt",
          +[](const Formula& formula, const std::vector<double>& point) { return formula.hasKinkAt(point); })
      .function(
          "contours", +[](const Formula& formula, Window window, int side, const ContourStyle& style) {
            return shadeContours(formula.valueProgram(), window, side, style);
          });
  function(
      "openFormulaIn",
      +[](const std::string& text, std::vector<std::string> names, const std::string& parameter) {
        return attempt<Formula>([&] { return Formula(text, Variables::named(std::move(names)), parameter); });
      });
}

}  // namespace optlab::bindings
