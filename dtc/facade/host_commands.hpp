#pragma once

// Wraps a host's commands, so that they hear and answer in the host's own axes and units.

#include <dtc/core.hpp>

#include "dtc/facade/conversion.hpp"

namespace dtc {

/// Dividing by a unit does not always undo multiplying by it. This keeps the exceptions among a view's own
/// coordinates, so that the IG gets its corners back bit for bit.
class ExactCorners;
std::shared_ptr<ExactCorners> make_exact_corners();

CoreCommand in_host_axes(const CoreCommand& command, const Conversion& to_core);
ViewCommand in_host_axes(const ViewCommand& command, const Conversion& to_core,
                         const std::shared_ptr<ExactCorners>& corners);

}  // namespace dtc
