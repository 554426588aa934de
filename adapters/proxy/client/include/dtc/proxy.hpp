#pragma once

#include <cstdint>
#include <string>

#include <dtc/core.hpp>
#include <dtc/settings.hpp>

namespace dtc::proxy {

enum class Mode : std::uint8_t {
  blocking,   ///< An update waits for the server, and gives the forces that a local core would.
  pipelined,  ///< An update waits for nothing: it predicts its forces, and blends in the server's.
};

struct ConnectionSettings {
  std::string address = "127.0.0.1:7350";
  Mode mode = Mode::blocking;
  double deadline = 2;  ///< s for which a server that owes an answer may be silent.
  std::string token;
  /// PEM. It turns TLS on. Beyond loopback TLS is always on, and without this trusts the system's.
  std::string trusted_certificates;
  double blend_time = 0.05;  ///< s in which a pipelined core takes up 63 % of a correction.
  Box2 region = everywhere;  ///< As for `set_interest`, from the start: `connect` brings the ground there.
};

/// In place of `create_core`: a core on a server. It waits up to the deadline for one. See docs/proxy.md.
Result<Core> connect(const Settings& settings = {}, const ConnectionSettings& client = {});

}  // namespace dtc::proxy
