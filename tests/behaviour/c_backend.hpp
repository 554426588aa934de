#pragma once

#include <functional>

#include <dtc/dtc.h>
#include <dtc/dtc.hpp>

namespace dtc::test {

using CreateInC = std::function<dtc_status(const dtc_settings*, dtc_core**)>;

/// A core that makes every call, and carries every command, through dtc.h.
Result<Core> core_through_c(const Settings& settings, const CreateInC& create);

}  // namespace dtc::test
