#pragma once

#include <dtc/environment.h>
#include <dtc/environment.hpp>

#include "capi/arguments.hpp"

struct dtc_environment {  // NOLINT(readability-identifier-naming)
  dtc::Environment environment;
  std::vector<dtc_silt> silt;  ///< Of its settings, to lend.
};

namespace dtc::capi {

/// The body of a C function on an environment.
template <class Handle>
dtc_status with_environment(Handle* handle, auto&& work) noexcept {
  return guarded([&] { return work(not_null(handle, "environment")->environment); });
}

}  // namespace dtc::capi
