#pragma once

#include "capi/environment_handle.hpp"
#include "tests/capi/c_environment.hpp"
#include "tests/support/checks.hpp"

namespace dtc::test {

/// One environment, as C and as C++ see it.
struct Outside {
  CCore core;
  CEnvironment c{core};
  Environment& cpp = static_cast<dtc_environment*>(c)->environment;
};

constexpr uint32_t bit(int datum) {
  return 1U << datum;
}

}  // namespace dtc::test
