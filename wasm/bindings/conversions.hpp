#pragma once

// How C++ values cross to JavaScript: as plain arrays, strings and records, never as handles to free.
#include <emscripten/bind.h>

#include <optional>
#include <string>
#include <vector>

#include "bindings/record.hpp"
#include "core/input_error.hpp"
#include "core/linear_algebra.hpp"
#include "core/status.hpp"
#include "figures/image.hpp"

namespace optlab::bindings {

using emscripten::val;

template <class T>
val viewOf(const T* data, std::size_t size) {
  return val(emscripten::typed_memory_view(size, data));
}

/// Specialised with `toJs` and `fromJs` for each type that crosses as a JavaScript value.
template <class T>
struct Plain;

template <>
struct Plain<Vector> {
  static val toJs(const Vector& v);
  static Vector fromJs(const val& array);
};

/// A list of rows.
template <>
struct Plain<Matrix> {
  static val toJs(const Matrix& m);
  static Matrix fromJs(const val& rows);
};

template <class T>
struct Plain<std::vector<T>> {
  static val toJs(const std::vector<T>& items) {
    if constexpr (std::is_same_v<T, float> || std::is_same_v<T, std::uint32_t>) {
      return viewOf(items.data(), items.size()).template call<val>("slice");
    } else {
      return val::array(items.begin(), items.end());
    }
  }
  static std::vector<T> fromJs(const val& array) { return emscripten::vecFromJSArray<T>(array); }
};

template <class Enum>
concept NamedEnum = requires(Enum value) { namesOf(value); };

template <NamedEnum Enum>
struct Plain<Enum> {
  static val toJs(Enum value) { return val(std::string(nameOf(value))); }
  static Enum fromJs(const val& name) {
    const auto names = namesOf(Enum{});
    return static_cast<Enum>(std::ranges::find(names, name.as<std::string>()) - names.begin());
  }
};

template <class T>
struct PlainBinding {
  using WireType = emscripten::EM_VAL;
  static WireType toWireType(const T& value, emscripten::internal::rvp::default_tag /*policy*/) {
    return Plain<T>::toJs(value).release_ownership();
  }
  static T fromWireType(WireType handle) { return Plain<T>::fromJs(val::take_ownership(handle)); }
};

/// Declares an enum to TypeScript as the union of its names.
template <NamedEnum Enum>
void registerEnum() {
  std::string names;
  for (const auto name : namesOf(Enum{})) names += (names.empty() ? "'" : " | '") + std::string(name) + "'";
  emscripten::register_type<Enum>(names.c_str());
}

/// A T, or the Refusal that an InputError became. An exception that left wasm would leak its stack.
template <class T>
struct Attempt : val {
  explicit Attempt(val value) : val(std::move(value)) {}
};

struct Refusal {
  std::string parameter;
  std::string refusal;
  int column = 0;
};

template <class T, class Make>
Attempt<T> attempt(Make make) {
  try {
    return Attempt<T>(val(make()));
  } catch (const InputError& error) {
    return Attempt<T>(
        val(Refusal{.parameter = error.parameter, .refusal = error.what(), .column = error.column}));
  }
}

template <class T>
void registerAttempt(const std::string& typeName) {
  emscripten::register_type<Attempt<T>>((typeName + " | Refusal").c_str());
}

/// Binds `class_<T>`, and `openNAME(arguments…)` to make one or refuse.
template <class T, class... Arguments>
emscripten::class_<T> openable(const char* name) {
  registerAttempt<T>(name);
  emscripten::function((std::string("open") + name).c_str(), +[](Arguments... arguments) {
    return attempt<T>([&] { return std::make_unique<T>(std::move(arguments)...); });
  });
  return emscripten::class_<T>(name);
}

/// Binds what every driven run has.
template <class T>
const emscripten::class_<T>& withDriver(const emscripten::class_<T>& binding) {
  return binding.function(
                    "advance", +[](T& run, int count) { run.advance(count); })
      .function(
          "steps", +[](const T& run) { return run.steps(); })
      .function("ended", +[](const T& run) { return run.ended(); });
}

}  // namespace optlab::bindings

namespace emscripten::internal {

template <>
struct BindingType<optlab::Vector> : optlab::bindings::PlainBinding<optlab::Vector> {};
template <>
struct BindingType<optlab::Matrix> : optlab::bindings::PlainBinding<optlab::Matrix> {};
template <class T>
struct BindingType<std::vector<T>> : optlab::bindings::PlainBinding<std::vector<T>> {};
template <optlab::bindings::NamedEnum Enum>
struct BindingType<Enum, void> : optlab::bindings::PlainBinding<Enum> {};

}  // namespace emscripten::internal
