#include <dtc/nats.h>

#include "tests/adapters/nats/server.hpp"
#include "tests/capi/misuse.hpp"

namespace dtc::test {
namespace {

using CLink = Owned<dtc_nats_link, dtc_nats_destroy>;

/// A server, and the settings of a link to it.
struct Exchange {
  explicit Exchange(std::vector<std::string> arguments = {"-js"}) : server(std::move(arguments)) {
    settings.servers = &text;
  }

  Server server;
  std::string url = server.url();
  const char* text = url.c_str();
  dtc_settings core_settings = by(dtc_default_settings);
  dtc_nats_link_settings settings = by(dtc_nats_default_link_settings);
};

/// That of the test which is running.
const Exchange* exchange = nullptr;

struct Bench {
  Bench() { ok(dtc_nats_open(core, &exchange->core_settings, &exchange->settings, &link.handle)); }

  std::vector<Call> calls() {
    return {
        DEFAULTS(dtc_nats_default_security),
        DEFAULTS(dtc_nats_default_link_settings),
        CALL(dtc_nats_open, static_cast<dtc_core*>(other), Optional{exchange->core_settings},
             exchange->settings, &made.handle),
        CALL(dtc_nats_set_interest, link.handle, by(dtc_default_interest)),
        CALL(dtc_nats_poll, link.handle),
        CALL(dtc_nats_sync, link.handle, 60.0),
        CALL(dtc_nats_get_progress, link.handle, Out{}, Size{sizeof(dtc_nats_progress)}),
    };
  }

  CCore core;
  CCore other;
  CLink link;
  CLink made;
};

TEST_CASE("each function of nats.h takes a sound call, and refuses a spoilt argument by name") {
  Exchange plain(std::vector<std::string>{});
  plain.settings.store = 0;
  exchange = &plain;
  check_misuse<Bench>(C_HEADER);
  exchange = nullptr;
}

TEST_CASE("in C, a crater reaches the bucket and a second store, and a host that joins later") {
  Exchange guarded({"-js", "--auth", "open-sesame"});
  dtc_nats_security security = by(dtc_nats_default_security);
  security.token = "open-sesame";
  guarded.settings.security = &security;
  std::size_t saved = 0;
  guarded.settings.also_save_context = &saved;
  guarded.settings.also_save = [](void* context, const dtc_save_batch* batch) -> dtc_status {
    *static_cast<std::size_t*>(context) += batch->entry_count;
    return DTC_OK;
  };

  auto first = std::make_unique<CCore>();
  CLink link;
  ok(dtc_nats_open(*first, &guarded.core_settings, &guarded.settings, &link.handle));
  first->make_crater({0, 0});
  ok(dtc_nats_sync(link, 60));
  dtc_nats_progress progress;
  ok(dtc_nats_get_progress(link, &progress, sizeof progress));
  CHECK(progress.connected == 1);
  CHECK(progress.written >= 4);  // The crater lies where four tiles meet.
  CHECK(saved >= 4);
  const std::string digest = first->digest();
  first.reset();
  check_status(dtc_nats_sync(link, 60), DTC_STALE_ID, "the core has been destroyed");

  const CCore late;
  CLink second;
  ok(dtc_nats_open(late, &guarded.core_settings, &guarded.settings, &second.handle));
  ok(dtc_nats_sync(second, 60));
  ok(dtc_update(late, 0));
  CHECK(late.digest() == digest);

  guarded.server.kill();
  CHECK(eventually([&] {
    ok(dtc_nats_get_progress(second, &progress, sizeof progress));
    return progress.connected == 0;
  }));
  CHECK(std::string(progress.trouble) == "no NATS server answers");
}

}  // namespace
}  // namespace dtc::test
