#include "tests/adapters/ctdb/c_edits.hpp"
#include "tests/adapters/proxy/c_client.hpp"
#include "tests/adapters/proxy/served.hpp"

namespace dtc::test {

TEST_CASE("the bridge in C follows random edits through the proxy, in both modes") {
  for (const std::uint32_t mode : {DTC_BLOCKING, DTC_PIPELINED}) {
    CAPTURE(mode);
    const Served server;
    const Handle store = store_of(rolling_hills);
    const CClient client = connect_in_c(server, mode);
    dtc_core* const core = client.get();
    check_random_edits(store, core, 7 + mode);
  }
}

TEST_CASE("the store follows what another host of the server digs") {
  const Served server;
  const Handle store = store_of(rolling_hills);
  Core digger = server.connect();
  Core listener = server.connect();
  must(ctdb::supply_ground(store, digger));
  must(ctdb::supply_ground(store, listener));
  const ViewId view = must(ctdb::attach(store, listener));
  Dice dice(3);
  for (int edit = 0; edit < 4; ++edit) {
    edit_at_random(digger, dice);
    const std::string digest = settled(digger);
    for (int tries = 0; tries < 5000 && settled(listener) != digest;) ++tries;
    must(listener.pick_up(view));
    CHECK(worst_difference(store, digger) <= threshold + rounding);
  }
}

}  // namespace dtc::test
