#pragma once

#include <span>

#include "bindings/conversions.hpp"
#include "compute/gpu/plan.hpp"

namespace optlab::bindings {

EMSCRIPTEN_DECLARE_VAL_TYPE(HostView);

/// It is good only until the wasm memory next grows.
inline HostView hostView(std::span<float> words) { return HostView(viewOf(words.data(), words.size())); }

/// For the modules that use a GPU.
inline void bindPlan() {
  registerEnum<Command::Kind>();
  OPTLAB_RECORD(Command, kind, buffers, first, count, shader, arguments);
  emscripten::register_type<std::vector<Command>>("Command[]");
  emscripten::register_type<HostView>("Float32Array<ArrayBuffer>");
}

}  // namespace optlab::bindings
