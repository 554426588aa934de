#pragma once

// All that a host needs to run a core in its own process.

#include <dtc/core.hpp>
#include <dtc/settings.hpp>
#include <dtc/terrain.hpp>

namespace dtc {

/// A core in this process. Until it gets a supply command, its ground is level at height zero.
Result<Core> create_core(const Settings& settings = {});

}  // namespace dtc
