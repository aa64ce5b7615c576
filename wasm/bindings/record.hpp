#pragma once

#include <emscripten/bind.h>

// OPTLAB_RECORD(Type, a, b, …) lets a struct cross as a plain object with those of its fields.
#define OPTLAB_RECORD(Type, ...) \
  emscripten::value_object<Type>(#Type) OPTLAB_EXPAND(OPTLAB_FIELDS(Type, __VA_ARGS__))

// A macro cannot call itself, so the call for the remaining fields is put off until the next rescan.
#define OPTLAB_FIELDS(Type, name, ...) \
  .field(#name, &Type::name) __VA_OPT__(OPTLAB_LATER OPTLAB_BRACKETS(Type, __VA_ARGS__))
#define OPTLAB_LATER() OPTLAB_FIELDS
#define OPTLAB_BRACKETS ()
#define OPTLAB_EXPAND(...) OPTLAB_RESCAN(OPTLAB_RESCAN(OPTLAB_RESCAN(OPTLAB_RESCAN(__VA_ARGS__))))
#define OPTLAB_RESCAN(...) OPTLAB_SAME(OPTLAB_SAME(OPTLAB_SAME(OPTLAB_SAME(__VA_ARGS__))))
#define OPTLAB_SAME(...) __VA_ARGS__
