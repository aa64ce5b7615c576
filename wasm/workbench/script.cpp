#include "workbench/script.hpp"

#include <span>

#include "formula/python.hpp"

namespace optlab {
namespace {

/// Python's keywords, and the names that the scripts use.
constexpr std::string_view reserved =
    " False None True and as assert async await break class continue def del elif else except finally for "
    "from "
    "global if import in is lambda nonlocal not or pass raise return try while with yield np expit point "
    "data observed ";

std::vector<std::string> identifiers(std::vector<std::string> names) {
  for (std::string& name : names) name += reserved.contains(" " + name + " ") ? "_" : "";
  return names;
}

template <class Items, class Write>
std::string joined(const Items& items, Write write) {
  std::string code;
  std::size_t lineStart = 0;
  for (const auto& item : items) {
    const bool breaks = code.size() - lineStart > 70;
    if (!code.empty()) code += breaks ? ",\n    " : ", ";
    if (breaks) lineStart = code.size();
    code += write(item);
  }
  return "[" + code + "]";
}

template <class Items, class Field = std::identity>
std::string numbers(const Items& items, Field field = {}) {
  return joined(items, [&](const auto& item) { return pythonNumber(std::invoke(field, item)); });
}

std::string unpacked(std::span<const std::string> names, const std::string& from) {
  return "    " + joined(names, std::identity()) + " = " + from + "\n";
}

std::string importsFor(const std::string& body, const std::string& numpy, const std::string& special) {
  return numpy + (body.contains("expit(") ? "from " + special + " import expit\n" : "");
}

std::string report(const std::string& objective, const std::string& names) {
  return "\nprint(result.message)\nif result.x is not None:\n    print(\"objective\", " + objective +
         ")\n    for name, value in zip(" + names + ", result.x):\n        print(name, \"=\", value)\n";
}

}  // namespace

std::string scriptFor(const LinearModel& model) {
  const auto& [maximise, constant, variables, rows, entries] = model;
  std::string code = "import numpy as np\nfrom scipy.optimize import Bounds, LinearConstraint, milp\n";
  if (model.isSmall() && !rows.empty()) {
    const Matrix dense = model.denseMatrix();
    code += "\nA = np.array(" +
            joined(dense.rowwise(), [](const auto& row) { return numbers(Vector(row)); }) + ")\n";
  } else {
    code += "from scipy.sparse import coo_array\n\nvalues = " + numbers(entries, &Coefficient::value) +
            "\nrows = " + numbers(entries, &Coefficient::row) +
            "\ncolumns = " + numbers(entries, &Coefficient::column) +
            "\nA = coo_array((values, (rows, columns)), shape=(" + pythonNumber(model.rowCount()) + ", " +
            pythonNumber(model.variableCount()) + "))\n";
  }
  code += "names = " + joined(variables, [](const Variable& each) { return pythonString(each.name); }) +
          "\ncosts = np.array(" + numbers(variables, &Variable::cost) + ")\n\nresult = milp(\n    " +
          (maximise ? "-costs,  # SciPy minimises" : "costs,") + "\n    constraints=LinearConstraint(A, " +
          numbers(rows, &Row::lower) + ", " + numbers(rows, &Row::upper) + "),\n    bounds=Bounds(" +
          numbers(variables, &Variable::lower) + ", " + numbers(variables, &Variable::upper) + "),\n";
  if (std::ranges::any_of(variables, &Variable::isInteger))
    code += "    integrality=" + numbers(variables, &Variable::isInteger) +
            ",\n    options={\"mip_rel_gap\": 0},\n";
  return code + ")\n" +
         report("costs @ result.x" + (constant == 0 ? "" : " + " + pythonNumber(constant)), "names");
}

std::string scriptFor(const NonlinearModel& model, const std::vector<std::string>& names,
                      const Vector& start) {
  const std::vector<std::string> own = identifiers(names);
  std::string body = "\n\ndef objective(point):\n" + unpacked(own, "point") + "    return " +
                     (model.sign() < 0 ? "-(" : "") + toPython(model.formula().syntax(), own) +
                     (model.sign() < 0 ? ")  # SciPy minimises\n" : "\n");
  std::vector<std::string> groups;
  const auto addGroup = [&](bool isEquation, const std::string& name, const std::string& lower) {
    std::string rows;
    for (const NonlinearConstraint& each : model.constraints()) {
      if (each.isEquation == isEquation) rows += "        " + toPython(each.formula.syntax(), own) + ",\n";
    }
    if (rows.empty()) return;
    body += "\n\ndef " + name + "(point):\n" + unpacked(own, "point") + "    return np.array([\n" + rows +
            "    ])\n";
    groups.push_back("NonlinearConstraint(" + name + ", " + lower + ", 0, jac=jax.jacobian(" + name + "))");
  };
  addGroup(false, "at_most_zero", "-np.inf");
  addGroup(true, "zero", "0");
  const std::string solver = groups.empty() ? "    method=\"BFGS\",\n    tol=1e-8,\n"
                                            : "    constraints=" + joined(groups, std::identity()) +
                                                  ",\n    method=\"SLSQP\",\n    tol=1e-10,\n";
  return importsFor(body, "import jax\nimport jax.numpy as np\n", "jax.scipy.special") +
         "from scipy.optimize import " + (groups.empty() ? "" : "NonlinearConstraint, ") +
         "minimize\n\njax.config.update(\"jax_enable_x64\", True)\n" + body +
         "\n\nresult = minimize(\n    objective,\n    np.array(" + numbers(start) +
         ", dtype=float),\n    jac=jax.grad(objective),\n" + solver + ")\n" +
         report(model.sign() < 0 ? "-result.fun" : "result.fun", joined(names, pythonString));
}

std::string scriptFor(const CurveProblem& problem, const std::vector<std::string>& names,
                      const Vector& start) {
  const std::vector<std::string> own = identifiers(names);
  const auto count = static_cast<std::size_t>(problem.parameterCount());
  const std::string formula = toPython(problem.formula.syntax(), own);
  return importsFor(formula, "import numpy as np\n", "scipy.special") +
         "from scipy.optimize import least_squares\n\ndata = np.array(" +
         joined(problem.x.colwise(), [](const auto& column) { return numbers(column); }) +
         ", dtype=float)\nobserved = np.array(" + numbers(problem.y) +
         ", dtype=float)\n\n\ndef residuals(point):\n" + unpacked(std::span(own).first(count), "point") +
         unpacked(std::span(own).subspan(count), "data") + "    return observed - (" + formula +
         ")\n\n\nresult = least_squares(residuals, " + numbers(start) +
         ", jac=\"3-point\", x_scale=\"jac\", xtol=1e-14, ftol=1e-14, gtol=1e-14)\n" +
         report("2 * result.cost", joined(std::span(names).first(count), pythonString));
}

}  // namespace optlab
