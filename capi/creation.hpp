#pragma once

// For the functions that make a `dtc_core`, here and in an adapter. Inside `guarded` (errors.hpp), `refuse`,
// `read_sized` and `Room` (arguments.hpp) serve a struct of the adapter's own.

#include <functional>

#include <dtc/core.hpp>
#include <dtc/settings.hpp>

#include "capi/arguments.hpp"

namespace dtc::capi {

/// The whole body of such a function: reads the settings, and adopts what `make` gives. That may refuse or
/// throw.
dtc_status create(const dtc_settings* settings, dtc_core** core,
                  const std::function<Result<Core>(const Settings&)>& make) noexcept;

}  // namespace dtc::capi
