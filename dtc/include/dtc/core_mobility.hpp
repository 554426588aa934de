#pragma once

#include <dtc/core.hpp>
#include <dtc/mobility.hpp>
#include <dtc/settings.hpp>

namespace dtc {

/// Mobility on the ground of a core, local or remote, that was made with `core_settings`. The core must not
/// move or end while it is used. Whatever the core's axes, mobility works in metres east, north and up.
///
/// This sets the core's `GroundChanged` command, so pass the host's own as `also`. The two are then used by
/// one thread at a time.
Result<Mobility> connect_mobility(Core& core, const Settings& core_settings,
                                  const MobilitySettings& settings = {}, GroundChanged also = {});

}  // namespace dtc
