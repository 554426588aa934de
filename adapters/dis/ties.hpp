#pragma once

#include <dtc/dis/environment_link.hpp>
#include <dtc/environment.hpp>

#include "adapters/dis/notes.hpp"

namespace dtc::dis {

/// What the parts between a gateway and an environment share.
struct Ties {
  Station& station;
  const Election& election;
  const Outlet& outlet;
  Environment& environment;
  EnvironmentLink link;
};

}  // namespace dtc::dis
