// Writes a store and the captured streams into a folder, each with the facts of the core that made it.
#include <cstdio>
#include <deque>

#include <dtc/dis/carrier.hpp>
#include <dtc/dtc.hpp>
#include <dtc/proxy.hpp>
#include <dtc/proxy/server.hpp>
#include <dtc/udp/link.hpp>

#include "tests/compatibility/conversation.hpp"
#include "tests/compatibility/facts.hpp"
#include "tests/compatibility/scenes.hpp"
#include "tests/compatibility/world.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

namespace fs = std::filesystem;

/// Cores on one clock, of which each hears what the others send.
class Stage {
 public:
  Core& join(Core core) {
    sure(core.set_command(Clock([this](double& time) { time = now(); })));
    sure(core.set_command(into(sent, static_cast<std::uint8_t>(cores_.size()))));
    return cores_.emplace_back(std::move(core));
  }
  Core& join(NetworkRole role = NetworkRole::peer) {
    return join(sure(create_core(fixture_settings(cores_.size() + 1, role))));
  }

  void run_until(double time) {
    while (now() < time - scene_step / 2) tick();
  }

  Capture sent;
  bool is_cut = false;  ///< What is sent is lost.
  const Tick tick = [this] {
    ++frame_;
    for (Core& core : cores_) sure(core.update(scene_step));
    for (; delivered_ < sent.size(); ++delivered_) {
      for (std::size_t i = 0; i < cores_.size() && !is_cut; ++i) {
        if (i != sent[delivered_].source) sure(cores_[i].receive(sent[delivered_].bytes));
      }
    }
  };

 private:
  double now() const { return start_time + frame_ * scene_step; }

  std::deque<Core> cores_;
  std::size_t delivered_ = 0;
  int frame_ = 0;
};

sqlite::Supply sloping_supply() {
  const SupplyProfiles profiles([](std::span<const Vec2> at, std::span<SoilProfile> all) {
    for (std::size_t i = 0; i < at.size(); ++i)
      all[i] = at[i].x < 1 ? SoilProfile{1, {{{3}}}} : SoilProfile{2, {{{0, 0.5}, {9}}}};
  });
  return {.name = "slope",
          .heights = heights_from([](double x, double y) { return 40 + x / 4 - y / 8; }),
          .profiles = profiles};
}

void record_store(const fs::path& folder) {
  sqlite::Store store = sure(sqlite::Store::open(folder / "store.dtc", {.journal = true}));
  sure(store.set_note("unit", "2nd Engineers\nSüd"));
  sure(sqlite::bake(store, sloping_supply(), std::vector<Box2>{{{0, 0}, {3, 3}}}));
  write_facts(folder / "store-baked.tsv", supply_facts(sloping_supply()));

  Stage stage;
  Core& core = stage.join();
  sure(store.attach(core));
  sure(core.reset());
  play_summer(core, stage.tick);
  sure(core.save());
  Facts summer = ground_facts(core);
  summer.erase("epoch");  // A replay writes in its core's own.
  write_facts(folder / "store-summer.tsv", summer);
  stage.run_until(end_time - 3);
  play_winter(core, stage.tick);
  stage.run_until(end_time);
  sure(core.save());
  sure(store.sync());
  sure(core.set_command(Save()));
  write_facts(folder / "store.tsv", all_facts(core));
}

/// One peer misses some changes, and another joins late, so that each kind of repair is needed.
void record_peers(const fs::path& folder) {
  Stage stage;
  Core& core = stage.join();
  stage.join();
  sure(core.reset());
  play_summer(core, stage.tick);
  stage.is_cut = true;
  sure(core.detonate({.at = {-8.8, -8.8}, .tnt = 0.01, .crater = {0.3, 0.1}}));
  stage.run_until(summer_time);
  stage.is_cut = false;
  stage.join();
  stage.run_until(end_time - 4);
  play_crowd(core, stage.tick);
  stage.run_until(end_time - 3);
  play_winter(core, stage.tick);
  stage.run_until(end_time);
  write_capture(folder / "peers.bin", stage.sent);
  write_facts(folder / "peers.tsv", all_facts(core));
}

void record_dis(const fs::path& folder) {
  Stage stage;
  Core& core = stage.join();
  Capture pdus;
  sure(sure(dis::Carrier::create({}, {}, into(pdus))).attach(core));
  play_summer(core, stage.tick);
  stage.run_until(summer_time);
  write_capture(folder / "dis.bin", pdus);
  write_facts(folder / "dis.tsv", ground_facts(core));
}

void record_udp(const fs::path& folder) {
  // A link without a key hands over each datagram whole.
  const udp::Link ear = sure(udp::Link::open(udp::Unicast{.listen = "127.0.0.1:0", .serve = true}));
  Stage stage;
  Core& core = stage.join();
  sure(core.set_command(sure(udp::Link::open(udp::Unicast{.peers = {ear.address()}}, fixture_key)).send()));
  play_summer(core, stage.tick);
  stage.run_until(summer_time);
  Capture datagrams;
  for (Packet packet; ear.receive()(packet.bytes) && !packet.bytes.empty();)
    datagrams.push_back(std::exchange(packet, {}));
  write_capture(folder / "udp.bin", datagrams);
  write_facts(folder / "udp.tsv", ground_facts(core));
}

void record_authority(const fs::path& folder) {
  Stage stage;
  const Core& authority = stage.join(NetworkRole::authority);
  Core& client = stage.join(NetworkRole::client);
  stage.run_until(start_time + 1);
  play_orders(client, stage.tick);
  stage.run_until(start_time + 5);
  write_capture(folder / "authority.bin", stage.sent);
  write_facts(folder / "authority.tsv", ground_facts(authority));
  write_facts(folder / "authority-dug.tsv", dug_facts(authority));
}

void record_proxy(const fs::path& folder) {
  const proxy::Server server = sure(proxy::Server::start({.address = "127.0.0.1:0"}));
  const Capture conversation = overhear(server.address(), [&](const std::string& address) {
    Stage stage;
    Core& core = stage.join(sure(proxy::connect(fixture_settings(1), {.address = address, .deadline = 60})));
    sure(core.set_command(Send()));
    sure(core.set_command(SizeCrater(
        [](const Explosion& /*blast*/, const Soil& /*soil*/, Crater& crater) { crater.depth = 0.2; })));
    const SnapshotId before = sure(core.take_snapshot());
    sure(core.detonate({.at = snowy_crater_place, .tnt = 0.01, .crater = {0.3, 0.1}}));
    stage.tick();
    sure(core.restore_snapshot(before));
    const ViewId view = sure(core.add_view({.region = {{-3, -3}, {-2, -2}}, .form = ViewForm::heights}));
    sure(core.set_command(view, ApplyHeights([](std::span<const HeightRectangle> /*rectangles*/) {})));
    play_orders(core, stage.tick);
    sure(core.pick_up(view));
    sure(core.flush());
    write_facts(folder / "proxy-dug.tsv", dug_facts(core));
  });
  write_capture(folder / "proxy.bin", conversation);
  write_facts(folder / "proxy.tsv", reply_facts(conversation));
}

}  // namespace
}  // namespace dtc::test

int main(int count, char** arguments) try {
  using namespace dtc::test;
  if (count != 2 || !fs::is_empty(arguments[1])) throw std::runtime_error("give one empty folder");
  for (const auto record :
       {record_store, record_peers, record_dis, record_udp, record_authority, record_proxy})
    record(arguments[1]);
  write_facts(fs::path(arguments[1]) / "nats.tsv", nats_facts());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
