#include <dtc/nats.h>

#include <dtc/nats/link.hpp>

#include "capi/adapters.hpp"
#include "capi/settings.hpp"
#include "capi/shared_commands.hpp"

namespace dtc::capi {

DTC_TWINS(nats::Security, dtc_nats_security, user, password, token, credentials_file, tls, ca_file,
          certificate_file, key_file);

/// Pairs all but the pointers.
template <>
struct Twin<nats::LinkSettings> {
  using C = dtc_nats_link_settings;
  static void each(auto& own, auto& c, const auto& pair) {
    [[maybe_unused]] auto& [servers, exercise, interest, store, replicas, timeout, max_queue, loads_per_poll,
                            also_save, security] = own;
    DTC_RESCAN(DTC_PAIR_FIELD(exercise, store, replicas, timeout, max_queue, loads_per_poll))
  }
};

}  // namespace dtc::capi

using namespace dtc;
using namespace dtc::capi;

struct dtc_nats_link {  // NOLINT(readability-identifier-naming)
  nats::Link link;
};

namespace {

dtc_nats_link_settings default_link_settings() {
  static const nats::LinkSettings own;
  static const char* const server = own.servers.at(0).c_str();
  dtc_nats_link_settings c = to_c(own);
  c.servers = &server;
  c.server_count = 1;
  return c;
}

nats::LinkSettings read_link_settings(const dtc_nats_link_settings* given) {
  const dtc_nats_link_settings c = read_sized(given, default_link_settings(), "settings");
  auto own = to_own<nats::LinkSettings>(c);
  own.servers = read_texts(c.servers, c.server_count, "servers");
  own.interest = read_optional<Interest>(c.interest, "interest");
  own.also_save = save_by(c.also_save, c.also_save_context);
  own.security = read_optional<nats::Security>(c.security, "security");
  return own;
}

}  // namespace

dtc_status dtc_nats_default_security(dtc_nats_security* security, size_t size) {
  return give_defaults<nats::Security>(security, size, "security");
}

dtc_status dtc_nats_default_link_settings(dtc_nats_link_settings* settings, size_t size) {
  return capi::guarded([&] { Room(settings, size, "settings").fill(default_link_settings()); });
}

dtc_status dtc_nats_open(dtc_core* core, const dtc_settings* core_settings,
                         const dtc_nats_link_settings* settings, dtc_nats_link** link) {
  return make_handle(link, "link", [&] {
    return nats::Link::open(not_null(core, "core")->core, read_settings(core_settings),
                            read_link_settings(settings));
  });
}

void dtc_nats_destroy(dtc_nats_link* link) {
  delete link;
}

dtc_status dtc_nats_set_interest(dtc_nats_link* link, const dtc_interest* interest) {
  return capi::guarded(
      [&] { return not_null(link, "link")->link.set_interest(capi::read<Interest>(interest, "interest")); });
}

dtc_status dtc_nats_poll(dtc_nats_link* link) {
  return capi::guarded([&] { return not_null(link, "link")->link.poll(); });
}

dtc_status dtc_nats_sync(dtc_nats_link* link, double timeout) {
  return capi::guarded([&] { return not_null(link, "link")->link.sync(timeout); });
}

dtc_status dtc_nats_get_progress(const dtc_nats_link* link, dtc_nats_progress* progress, size_t size) {
  return capi::guarded([&] {
    const auto [connected, loading, unstored, written, loaded, dropped, trouble] =
        not_null(link, "link")->link.progress();
    dtc_nats_progress c{sizeof c, connected, loading, unstored, written, loaded, dropped};
    copy_cut(trouble, c.trouble);
    Room(progress, size, "progress").fill(c);
  });
}
