#include <dtc/server.h>
#include <dtc/sqlite.h>

#include <atomic>

#include "tests/capi/misuse.hpp"

namespace dtc::test {
namespace {

using CServer = Owned<dtc_server, dtc_server_destroy>;

dtc_server_settings on_a_free_port() {
  dtc_server_settings settings = by(dtc_server_default_settings);
  settings.address = "127.0.0.1:0";
  return settings;
}

struct Bench {
  Bench() { ok(dtc_server_start(&settings, &server.handle)); }

  std::vector<Call> calls() {
    return {
        DEFAULTS(dtc_server_default_settings),
        CALL(dtc_server_start, settings, &made.handle),
        CALL(dtc_server_get_address, server.handle, Out{}),
        CALL(dtc_server_stop, server.handle),
    };
  }

  dtc_server_settings settings = on_a_free_port();
  CServer server;
  CServer made;
};

/// What a server's commands share.
struct Keeper {
  Owned<dtc_sqlite_store, dtc_sqlite_destroy_store> store;
  std::string ground;
  std::atomic<int> commits = 0;
  std::atomic<int> lines = 0;
};

dtc_status open_ground(void* context, const dtc_settings* settings, dtc_core* core) {
  auto& keeper = *static_cast<Keeper*>(context);
  keeper.ground = std::string(settings->terrain_name) + " of " + settings->strata[0].soil;
  const dtc_status status = dtc_sqlite_attach(keeper.store, core);
  return status == DTC_OK ? dtc_sqlite_resume(keeper.store, core, DTC_LOADING_RESUME) : status;
}

dtc_status commit(void* context, const dtc_settings* /*settings*/) {
  auto& keeper = *static_cast<Keeper*>(context);
  ++keeper.commits;
  return dtc_sqlite_sync(keeper.store);
}

dtc_status count_line(void* context, uint32_t /*severity*/, const char* /*message*/) {
  ++static_cast<Keeper*>(context)->lines;
  return DTC_OK;
}

TEST_CASE("each function of server.h takes a sound call, and refuses a spoilt argument by name") {
  check_misuse<Bench>(C_HEADER);
}

TEST_CASE("a server in C keeps a C host's crater in a store, for the next server's host") {
  const TemporaryFolder folder;
  for (const bool fires : {true, false}) {
    Keeper keeper;
    ok(dtc_sqlite_open_store((folder / "ground.db").c_str(), nullptr, &keeper.store.handle));
    dtc_server_settings settings = on_a_free_port();
    settings.open_ground = open_ground;
    settings.commit = commit;
    settings.log = count_line;
    settings.open_ground_context = settings.commit_context = settings.log_context = &keeper;
    CServer server;
    ok(dtc_server_start(&settings, &server.handle));

    dtc_settings host = by(dtc_default_settings);
    host.terrain_name = "range";
    dtc_connection_settings connection = by(dtc_default_connection_settings);
    connection.deadline = 60;
    ok(dtc_server_get_address(server, &connection.address));
    Owned<dtc_core, dtc_destroy> core;
    ok(dtc_connect(&host, &connection, &core.handle));
    const dtc_explosion charge{sizeof charge, {0, 0}, 1};
    if (fires) ok(dtc_detonate(core, &charge));
    for (int frame = 0; frame < 20; ++frame) ok(dtc_update(core, 0.02));
    ok(dtc_save(core));
    double height = 0;
    ok(dtc_height(core, {0, 0}, &height));
    CHECK(height < -0.1);
    ok(dtc_server_stop(server));
    CHECK(keeper.ground == std::string("range of ") + host.strata[0].soil);
    CHECK(keeper.commits >= 2);
    CHECK(keeper.lines > 0);
  }
}

}  // namespace
}  // namespace dtc::test
