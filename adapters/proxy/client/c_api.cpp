#include <dtc/proxy.hpp>

#include "capi/creation.hpp"

dtc_status dtc_connect(const dtc_settings* settings, const dtc_connection_settings* connection,
                       dtc_core** core) {
  using namespace dtc::proxy;
  return dtc::capi::create(settings, core, [&](const dtc::Settings& own) {
    const dtc_connection_settings c = dtc::capi::read_connection(connection);
    return connect(own, {c.address,
                         static_cast<Mode>(c.mode),
                         c.deadline,
                         c.token,
                         c.trusted_certificates,
                         c.blend_time,
                         {{c.region.min.x, c.region.min.y}, {c.region.max.x, c.region.max.y}}});
  });
}
