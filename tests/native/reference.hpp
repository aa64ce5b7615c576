#pragma once

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "support.hpp"

namespace optlab::testing {

using Json = nlohmann::json;

inline Json readJson(const std::filesystem::path& path) { return Json::parse(std::ifstream(path)); }

inline Vector toVector(const Json& list) {
  const auto values = list.get<std::vector<double>>();
  return Eigen::Map<const Vector>(values.data(), std::ssize(values));
}

/// A null is infinity, of this sign.
inline double boundOf(const Json& value, double sign) {
  return value.is_null() ? sign * HUGE_VAL : value.get<double>();
}

inline Matrix toMatrix(const Json& rows) {
  Matrix matrix(rows.size(), rows[0].size());
  for (Index i = 0; i < matrix.rows(); ++i) matrix.row(i) = toVector(rows[i]);
  return matrix;
}

/// One case of a file in tests/reference.
struct Case {
  const Json& input;
  const Json& expected;
  double tolerance;

  void check(double got, const char* key) const { checkClose(got, expected.at(key), tolerance); }
  void check(const Matrix& got, const char* key) const {
    INFO(key);
    const Json& value = expected.at(key);
    checkClose(got, value[0].is_array() ? toMatrix(value) : Matrix(toVector(value)), tolerance);
  }
};

/// Calls `check` on each case of a topic. It returns whether the case applied, and `count` of them must.
template <class Check>
void forEachCase(const std::string& topic, int count, Check check) {
  const Json file = readJson(std::filesystem::path(OPTLAB_REFERENCE) / (topic + ".json"));
  int applied = 0;
  for (const Json& item : file["cases"]) {
    INFO(item["name"].get<std::string>());
    if (check(Case{item["input"], item["expected"], item["tolerance"]})) ++applied;
  }
  CHECK(applied == count);
}

}  // namespace optlab::testing
