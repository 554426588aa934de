#pragma once

#include <dtc/settings.hpp>

#include "dtc/facade/backend.hpp"

namespace dtc {

/// The backend that owns the frame, and alone knows every service.
Result<std::unique_ptr<Backend>> make_local_backend(const Settings& settings,
                                                    Triangulate default_triangulate);

}  // namespace dtc
