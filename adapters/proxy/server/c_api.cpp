#include <dtc/server.h>

#include <dtc/proxy/server.hpp>

#include "capi/adapters.hpp"
#include "capi/settings.hpp"
#include "capi/shared_commands.hpp"

namespace dtc::capi {

/// Pairs all but the commands.
template <>
struct Twin<proxy::ServerSettings> {
  using C = dtc_server_settings;
  static void each(auto& own, auto& c, const auto& pair) {
    [[maybe_unused]] auto& [address, token, certificate, private_key, max_hosts, max_message_rate,
                            max_byte_rate, memory_limit, open_ground, commit, log] = own;
    DTC_RESCAN(DTC_PAIR_FIELD(address, token, certificate, private_key, max_hosts, max_message_rate,
                              max_byte_rate, memory_limit))
  }
};

}  // namespace dtc::capi

using namespace dtc;
using namespace dtc::capi;

struct dtc_server {  // NOLINT(readability-identifier-naming)
  proxy::Server server;
  std::string address = server.address();
};

dtc_status dtc_server_default_settings(dtc_server_settings* settings, size_t size) {
  return give_defaults<proxy::ServerSettings>(settings, size, "settings");
}

dtc_status dtc_server_start(const dtc_server_settings* settings, dtc_server** server) {
  return make_handle(server, "server", [&] {
    const dtc_server_settings c = read_sized(settings, defaults<proxy::ServerSettings>(), "settings");
    auto own = to_own<proxy::ServerSettings>(c);
    own.open_ground = command_of<proxy::OpenGround>(c.open_ground, c.open_ground_context,
                                                    [](auto host, const Settings& first, Core& core) {
                                                      dtc_core lent{core.borrow()};
                                                      return host(&LentSettings(first).c(), &lent);
                                                    });
    own.commit = command_of<proxy::Commit>(c.commit, c.commit_context, [](auto host, const Settings& first) {
      return host(&LentSettings(first).c());
    });
    own.log = log_by(c.log, c.log_context);
    return proxy::Server::start(own);
  });
}

dtc_status dtc_server_get_address(const dtc_server* server, const char** address) {
  return capi::guarded([&] { *not_null(address, "address") = not_null(server, "server")->address.c_str(); });
}

dtc_status dtc_server_stop(dtc_server* server) {
  return capi::guarded([&] { return not_null(server, "server")->server.stop(); });
}

void dtc_server_destroy(dtc_server* server) {
  delete server;
}
