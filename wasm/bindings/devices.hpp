#pragma once

#include "bindings/plan.hpp"
#include "compute/cpu/cpu_device.hpp"
#include "compute/gpu/gpu_device.hpp"

namespace optlab::bindings {

inline void bindDevices() {
  using namespace emscripten;
  bindPlan();
  class_<Device>("Device").function(
      "host", +[](Device& device, int id) { return hostView(device.host({.id = id})); });
  class_<CpuDevice, base<Device>>("CpuDevice").constructor<>();
  class_<GpuDevice, base<Device>>("GpuDevice").constructor<>().function("takePlan", &GpuDevice::takePlan);
}

}  // namespace optlab::bindings
