#pragma once

#include <dtc/core.hpp>
#include <dtc/environment.hpp>
#include <dtc/mobility.hpp>

namespace dtc {

/// An environment over a core, local or remote. Its messages replicate and are saved with that core's ground,
/// and its weather acts on that. A core needs only one.
///
/// The core may be moved. Once that is destroyed, which may not happen during a call, calls that need it fail
/// with `stale_id`.
Result<Environment> connect_environment(const Core& core, const EnvironmentSettings& settings = {});

/// Line of sight, joined with the air's transmittance.
struct Seeing {
  Sighting sighting;         ///< Past the ground and the features.
  Transmission air;          ///< Along the whole line, as if those were not there.
  double transmittance = 0;  ///< Through foliage and air; zero unless the line is clear.
};

/// On the thread that uses the mobility.
Status look(Mobility& mobility, const Environment& environment, Band band, std::span<const SightLine> lines,
            std::span<Seeing> seeings);

}  // namespace dtc
