#include "capi/arguments.hpp"
#include "capi/creation.hpp"

namespace dtc::capi {
namespace {

constexpr dtc_connection default_connection{.size = sizeof(dtc_connection),
                                            .address = "127.0.0.1:7350",
                                            .mode = DTC_BLOCKING,
                                            .deadline = 2,
                                            .blend_time = 0.05,
                                            .region = {{-infinity, -infinity}, {infinity, infinity}}};

}  // namespace

dtc_connection read_connection(const dtc_connection* given) {
  dtc_connection c = read_sized(given, default_connection, "connection");
  not_null(c.address, "address");
  if (c.mode > DTC_PIPELINED) refuse({"'mode' is ", c.mode, ", and must be DTC_BLOCKING or DTC_PIPELINED"});
  if (!c.token) c.token = "";
  if (!c.trusted_certificates) c.trusted_certificates = "";
  return c;
}

}  // namespace dtc::capi

using namespace dtc::capi;

dtc_status dtc_default_connection(dtc_connection* connection, size_t size) {
  return guarded([&] { Room(connection, size, "connection").fill(default_connection); });
}
