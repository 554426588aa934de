#pragma once

#include "tests/adapters/proxy/served.hpp"
#include "tests/capi/c_host.hpp"

namespace dtc::test {

using CClient = std::unique_ptr<dtc_core, void (*)(dtc_core*)>;

/// A core of the C API on that server, with the long deadline of `Served::client`.
inline CClient connect_in_c(const Served& server, std::uint32_t mode) {
  const dtc_settings settings = by(dtc_default_settings);
  dtc_connection_settings connection = by(dtc_default_connection_settings);
  connection.address = server.address().c_str();
  connection.mode = mode;
  connection.deadline = 60;
  dtc_core* core = nullptr;
  ok(dtc_connect(&settings, &connection, &core));
  return {core, dtc_destroy};
}

}  // namespace dtc::test
