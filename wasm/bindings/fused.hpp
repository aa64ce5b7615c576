#pragma once

// Fused multiply-add is part of relaxed SIMD, and a browser that lacks that refuses any module which uses it.
// So the kernels that gain from it are a side module, carried as bytes and linked in where it is valid.
#include <emscripten/em_js.h>

#include "compute/cpu/kernels.hpp"

// clang-format off
EM_JS_DEPS(fused, "$addFunction,$UTF8ToString");
EM_JS(void*, linkExport, (const unsigned char* bytes, int size, const char* name), {
  const code = HEAPU8.slice(bytes, bytes + size);
  if (!WebAssembly.validate(code)) return 0;
  const side = new WebAssembly.Instance(new WebAssembly.Module(code), {env: {memory: wasmMemory}});
  return addFunction(side.exports[UTF8ToString(name)]);
});
// clang-format on

namespace optlab::bindings {

template <class Function>
void useFused(Function*& kernel, const char* name) {
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): its size is the file's
  static constexpr unsigned char bytes[]{
#embed "fused.wasm"
  };
  if (void* fused = linkExport(bytes, sizeof bytes, name)) kernel = reinterpret_cast<Function*>(fused);
}

}  // namespace optlab::bindings
