#include <dtc/dtc.hpp>

#include "capi/creation.hpp"

dtc_status dtc_create(const dtc_settings* settings, dtc_core** core) {
  return dtc::capi::create(settings, core, dtc::create_core);
}
