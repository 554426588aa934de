#pragma once

// For the functions that make a `dtc_core`, here and in an adapter.

#include <functional>

#include <dtc/dtc.h>
#include <dtc/core.hpp>
#include <dtc/settings.hpp>

namespace dtc::capi {

/// The whole body of such a function: reads the settings, and adopts what `make` gives. That may throw.
dtc_status create(const dtc_settings* settings, dtc_core** core,
                  const std::function<Result<Core>(const Settings&)>& make) noexcept;

/// For use within `make`: a host's connection of any version, as ours. Its mode is in range, and none of its
/// text is null. It throws what `create` reports as the host's mistake.
dtc_connection_settings read_connection(const dtc_connection_settings* given);

}  // namespace dtc::capi
