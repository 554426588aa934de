#include "capi/arguments.hpp"
#include "capi/creation.hpp"

namespace dtc::capi {
namespace {

constexpr dtc_connection_settings default_connection{
    .size = sizeof(dtc_connection_settings),
    .address = "127.0.0.1:7350",
    .mode = DTC_BLOCKING,
    .deadline = 2,
    .blend_time = 0.05,
    .region = {{-infinity, -infinity}, {infinity, infinity}}};

}  // namespace

dtc_connection_settings read_connection(const dtc_connection_settings* given) {
  dtc_connection_settings c = read_sized(given, default_connection, "connection");
  not_null(c.address, "address");
  if (c.mode > DTC_PIPELINED) refuse({"'mode' is ", c.mode, ", and must be DTC_BLOCKING or DTC_PIPELINED"});
  if (!c.token) c.token = "";
  if (!c.trusted_certificates) c.trusted_certificates = "";
  return c;
}

}  // namespace dtc::capi

using namespace dtc::capi;

dtc_status dtc_default_connection_settings(dtc_connection_settings* connection, size_t size) {
  return guarded([&] { Room(connection, size, "connection").fill(default_connection); });
}
