#include <bit>
#include <map>

#include "tests/adapters/dis/c_smoke.h"
#include "tests/adapters/dis/open_air.hpp"

namespace dtc::test {
namespace {

using dis::EnvironmentalProcess;

// Records are laid out here by the published offsets.

dis::EnvironmentRecord record(std::uint32_t type, int index, const std::string& body) {
  const auto bytes = std::as_bytes(std::span(body));
  return {type, static_cast<std::uint8_t>(index), {bytes.begin(), bytes.end()}};
}

std::string world(const Vec3& place) {
  std::string bytes;
  for (const double part : {place.x, place.y, place.z}) bytes += big(std::bit_cast<std::uint64_t>(part), 8);
  return bytes;
}

std::string real(float value) {
  return big(std::bit_cast<std::uint32_t>(value), 4);
}

/// Of 155 mm shells, with its geometry at index 2.
std::string combic(int age, int sources, float duration) {
  return big(age, 4) + big(0x020900E1'020E0000, 8) + big(sources, 4) + big(2, 2) + std::string(10, '\0') +
         real(duration) + std::string(24, '\0');
}

EnvironmentalProcess smoke_at(Vec2 at, int sequence = 0, int status = 2) {
  return {{{9, 9}, 7},
          {4, 2, 0, 1},
          0,
          static_cast<std::uint8_t>(status),
          static_cast<std::uint16_t>(sequence),
          {record(0x000A0000, 0, world(near_null_island(at, 1)))}};
}

std::string name_of(const Effect& effect) {
  return std::visit([](const auto& source) { return source.name; }, effect.source);
}

Effect only_effect(const Environment& air) {
  const std::vector<Effect> effects = air.effects();
  REQUIRE(effects.size() == 1);
  return effects[0];
}

double through(const Environment& air, Vec2 at, double Transmission::* part) {
  return must(air.transmittance(Band::visible, {{at.x, at.y - 200, 1.5}, {at.x, at.y + 200, 1.5}, true})).*
         part;
}

}  // namespace

TEST_CASE("all the recorded processes parse, and none of them is smoke") {
  const auto file = outside_file("data/dis/vrforces-drive.pcap");
  if (!file) return;
  OpenAir open;
  const Environment& air = open.join({}, {.placement = {.lonlat = Vec2{-157.86, 21.3}}, .gear = {}});
  std::map<int, int> kinds;
  for (const dis::Datagram& datagram : all_in(must(dis::Capture::open(*file)))) {
    dis::ReadCounts counts;
    for (const dis::Pdu& pdu : dis::read_datagram(datagram.bytes, 1, counts)) {
      const auto* process = std::get_if<EnvironmentalProcess>(&pdu.body);
      if (!process) continue;
      ++kinds[process->type.kind];
      // Its records, written again, are all the bytes after its head.
      CHECK(text_of(datagram.bytes).find(bytes_of(pdu).substr(12)) != std::string::npos);
      open.exercise.send(*process);
    }
  }
  open.run(0.2);
  CHECK(kinds == std::map<int, int>{{17, 113}, {21, 65}, {24, 226}});
  CHECK(open.counts().unknown_processes == 404);
  CHECK(air.effects().empty());
}

TEST_CASE("a gateway follows a core and an environment that move, and outlives both") {
  OpenAir open;
  auto air = std::make_unique<Environment>(std::move(open.join()));
  DisExercise::Node& node = open.exercise.nodes[0];
  auto core = std::make_unique<Core>(std::move(node.core));
  const auto hear = [&](const dis::Body& body) {
    open.exercise.send(body);
    for (int frame = 0; frame < 10; ++frame) {
      open.exercise.link.advance(DisExercise::step);
      must(node.gateway->update(DisExercise::step));
      must(core->update(DisExercise::step));
    }
  };
  hear(smoke_at({0, 0}));
  CHECK(air->effects().size() == 1);

  air.reset();
  hear(smoke_at({50, 0}, 1));
  hear(shell({20, 0}));
  CHECK(change_at(*core, {20, 0}) < 0);

  core.reset();
  check_error(node.gateway->update(DisExercise::step), ErrorCode::stale_id, "core has been destroyed");
}

TEST_CASE("another's smoke burns while its process is active, once on each replica, and is not sent back") {
  OpenAir open;
  const Environment& first = open.join();
  const Environment& second = open.join();
  open.exercise.send(smoke_at({30, 40}));
  open.run(5);
  const Effect begun = only_effect(first);
  CHECK(name_of(begun) == "hc-pot");
  CHECK(begun.at.x == near(30, 0.01));
  CHECK(begun.at.y == near(40, 0.01));
  CHECK(begun.at.z == near(must(open.exercise.nodes[0].core.sample({30, 40})).height, 0.01));
  CHECK(only_effect(second).id == begun.id);
  CHECK(through(second, {30, 40}, &Transmission::smoke) < 0.9);

  open.exercise.send(smoke_at({60, 40}, 2));
  open.exercise.send(smoke_at({45, 40}, 1));  // It was overtaken.
  open.run(0.2);
  CHECK(only_effect(first).at.x == near(60, 0.01));
  CHECK(only_effect(first).start == near(begun.start, 0.11));
  CHECK(only_effect(first).stop == infinity);

  open.exercise.send(smoke_at({60, 40}, 3, 1));
  open.exercise.send(smoke_at({60, 40}, 2));
  open.run(1);
  CHECK(only_effect(second).stop < infinity);
  CHECK(open.counts().effects == 1);
  CHECK(open.overheard<EnvironmentalProcess>().empty());
}

TEST_CASE("a process is put out when it falls silent, or when the gateway lets go") {
  OpenAir open;
  const Environment& air = open.join({.timeout = 2});
  for (int beat = 0; beat < 3; ++beat) {
    open.exercise.send(smoke_at({}, 0xFFFF));
    open.run(1.5);
    CHECK(only_effect(air).stop == infinity);
  }
  open.run(1);
  CHECK(only_effect(air).stop < infinity);
  open.exercise.send(smoke_at({}));
  open.run(0.2);
  CHECK(only_effect(air).stop == infinity);
  open.exercise.nodes[0].gateway->detach();
  CHECK(only_effect(air).stop < infinity);
}

TEST_CASE("state records choose the source, its age and its geometry") {
  OpenAir open;
  const Environment& air = open.join();
  EnvironmentalProcess barrage = smoke_at({});
  const std::string elsewhere = world(near_null_island({900, 900}));
  barrage.records = {
      record(8199, 0, "unknown"), record(0x00010000, 0, elsewhere + big(0, 8)),
      record(0x000A0000, 1, elsewhere), record(0x100, 3, combic(20, 6, 45)),
      record(0x70000000, 2, elsewhere + world(near_null_island({10, 20})) + std::string(64, '\0'))};
  open.exercise.send(barrage);
  open.run(0.1);
  const Effect smoke = only_effect(air);
  CHECK(name_of(smoke) == "wp-155mm");
  CHECK(std::get<SmokeSource>(smoke.source).burn_time == 45);
  CHECK(smoke.amount == 6);
  CHECK(air.clock() - smoke.start == near(20, 0.15));
  CHECK(smoke.at.y == near(20, 0.01));

  barrage.records[3].body.resize(30);
  open.exercise.send(barrage);
  open.exercise.send(smoke_at({2e6, 0}));
  open.run(0.1);
  CHECK(open.counts().refused == 1);
  CHECK(open.counts().elsewhere == 1);
}

TEST_CASE("another's flare lights the ground from where it is said to be") {
  OpenAir open;
  const Environment& air = open.join();
  EnvironmentalProcess flare = smoke_at({});
  flare.type = {};
  flare.records = {
      record(0x103, 0, big(10, 4) + big(0, 8) + big(900'000, 4) + big(1, 4) + big(1, 2) + big(0, 2)),
      record(0x0A000000, 1, world(near_null_island({}, 300)) + real(-4) + std::string(12, '\0'))};
  open.exercise.send(flare);
  open.run(5);
  const Effect lit = only_effect(air);
  CHECK(std::get<FlareRound>(lit.source).intensity == 900'000);
  CHECK(must(air.phenomenon(lit.id)).light.at.z == near(280, 5));
  const std::array<Vec3, 1> below{};
  std::array<AirSample, 1> sample{};
  must(air.air(below, sample));
  CHECK(sample[0].local_light == within_percent(900'000.0 / (280 * 280), 25));
}

TEST_CASE("smoke and illumination rounds release effects once, by a table that a host extends") {
  dis::EnvironmentLink link;
  link.payloads.push_back({"marker", {{2, 9, 222}}, must(standard_smoke_source("red-signal")), 2005});
  const auto made_by = [&](int country, int warhead, int result, double height = 0) {
    OpenAir open;
    const Environment& air = open.join(link);
    dis::Detonation burst = shell({5, 5});
    burst.type.country = static_cast<std::uint16_t>(country);
    burst.warhead = static_cast<std::uint16_t>(warhead);
    burst.result = static_cast<std::uint8_t>(result);
    burst.location.x += height;
    for (int i = 0; i < 2; ++i) {
      open.exercise.send(burst);
      open.run(0.1);
    }
    CHECK(open.counts().effects == air.effects().size());
    return air.effects();
  };
  CHECK(name_of(made_by(225, 2000, 3).at(0)) == "wp-155mm");
  CHECK(name_of(made_by(222, 2005, 3).at(0)) == "red-signal");
  CHECK(name_of(made_by(222, 2010, 3).at(0)) == "wp-81mm");
  CHECK(made_by(225, 3000, 25, 420).at(0).at.z == near(420, 0.01));
  CHECK(made_by(225, 3000, 3).at(0).at.z == near(must(standard_flare_round("155mm")).height, 0.01));
  CHECK(made_by(225, 2000, 6).empty());
  CHECK(made_by(225, 5000, 3).empty());
}

TEST_CASE("other simulators' vehicles raise dust, on each replica") {
  for (const bool raises : {true, false}) {
    OpenAir open;
    open.join({.raise_dust = raises});
    const Environment& follower = open.join({.raise_dust = raises});
    open.exercise.send(driving({-40, 0}, 15, 1));
    open.run(5);
    CHECK((through(follower, {10, 0}, &Transmission::dust) < 0.999) == raises);
  }
}

TEST_CASE("our effects are sent by the core that released them, with heartbeats and an end") {
  OpenAir open;
  const Environment& replica = open.join({.heartbeat = 1});
  Environment& ours = open.join({.heartbeat = 1});
  const Environment& stranger = open.join({}, on_another_ground());
  open.run(1);
  const EffectId id =
      must(ours.start({must(standard_smoke_source("wp-155mm")), {10, 20, 0}, true, {}, 6, 20}));
  must(ours.start({.source = must(standard_smoke_source("hc-pot")), .shared = false}));
  open.run(3.4);
  CHECK(only_effect(replica).id == id);
  CHECK(name_of(only_effect(stranger)) == "wp-155mm");
  CHECK(only_effect(stranger).amount == 6);
  CHECK(only_effect(stranger).at.y == near(20, 0.01));
  CHECK(only_effect(stranger).start == near(only_effect(replica).start, 0.7));

  const auto sent = open.overheard<EnvironmentalProcess>();
  REQUIRE(sent.size() == near(3.5, 0.5));
  for (std::size_t i = 0; i < sent.size(); ++i) {
    CHECK(sent[i].id == dis::EntityId{{1, 2}, 50'000});
    CHECK(sent[i].type == dis::EntityType{4, 2, 0, 1});
    CHECK(sent[i].status == 2);
    CHECK(sent[i].sequence == i);
  }
  CHECK(text_of(sent[0].records.at(0).body) == combic(20, 6, 90).replace(16, 2, big(1, 2)));
  const TemporaryFolder scratch;
  CHECK(compare_with_tshark(scratch.write("ours.pcap", pcap_of({bytes_of({.body = sent[0]})}))) == 1);

  must(ours.stop(id));
  open.run(3);
  const auto ends = open.overheard<EnvironmentalProcess>();
  CHECK(ends.size() == 3);
  CHECK(ends.at(0).status == 1);
  CHECK(only_effect(stranger).stop < infinity);
}

TEST_CASE("our flare is seen on another ground where it is on ours, until it burns out") {
  OpenAir open;
  Environment& ours = open.join();
  const Environment& stranger = open.join({}, on_another_ground());
  open.run(0.1);
  const EffectId id = must(ours.start({FlareRound{"own", 123'000, 8, 7}, {0, 0, 400}}));
  open.run(7);
  const Effect copy = only_effect(stranger);
  CHECK(std::get<FlareRound>(copy.source).intensity == 123'000);
  CHECK(must(stranger.phenomenon(copy.id)).light.at.z == near(must(ours.phenomenon(id)).light.at.z, 7));
  open.run(2);
  for (const Effect& effect : stranger.effects()) CHECK(effect.stop < infinity);
  CHECK(open.counts(1).effects == 1);
}

TEST_CASE("a link's faults are named") {
  OpenAir open;
  Environment& air = open.join();
  dis::Gateway& gateway = *open.exercise.nodes[0].gateway;
  const auto invalid = ErrorCode::invalid_argument;
  check_error(gateway.attach(air, {.heartbeat = 0}), invalid, "heartbeat");
  check_error(gateway.attach(air, {.payloads = {{"mine", {}, SmokeSource{.burn_time = -1}}}}), invalid,
              "'mine'");
  check_error(gateway.attach(air, {.samples = {{7, Datum::sky}}}), invalid, "sample type 7");
}

TEST_CASE("a host in C attaches an environment, with rows of its own") {
  dtc_settings own;
  dtc_dis_settings settings;
  dtc_core* core = nullptr;
  dtc_environment* air = nullptr;
  dtc_dis* gateway = nullptr;
  dtc_default_settings(&own, sizeof own);
  dtc_dis_default_settings(&settings, sizeof settings);
  settings.lonlat = {0, 0};
  REQUIRE(dtc_create(&own, &core) == DTC_OK);
  REQUIRE(dtc_connect_environment(core, nullptr, &air) == DTC_OK);
  REQUIRE(dtc_dis_create(core, &settings, nullptr, nullptr, &gateway) == DTC_OK);
  CHECK(dtc_dis_attach(gateway, nullptr, nullptr) == DTC_INVALID_ARGUMENT);
  CHECK(dtc_dis_attach(nullptr, air, nullptr) == DTC_INVALID_ARGUMENT);
  const dtc_dis_effect empty{.size = sizeof empty, .name = "empty", .types = "4"};
  dtc_dis_environment_link link;
  dtc_dis_default_environment_link(&link, sizeof link);
  link.obscurants = &empty;
  link.obscurant_count = 1;
  CHECK(dtc_dis_attach(gateway, air, &link) == DTC_INVALID_ARGUMENT);
  CHECK(std::string(dtc_last_error()) == "'empty': give one of 'smoke' and 'flare'");
  REQUIRE(attach_from_c(gateway, air) == DTC_OK);

  dis::Detonation canister = shell({});
  canister.type = {2, 9, 222, 2, 7};
  const dis::GriddedData warm{.axes = {{}, {}}, .components = {{.sample_type = 11, .values = {300.15}}}};
  const std::string bundle = bytes_of({.body = canister}) + bytes_of({.body = warm});
  CHECK(dtc_dis_feed(gateway, bundle.data(), bundle.size()) == DTC_OK);
  CHECK(dtc_dis_update(gateway, 0.05) == DTC_OK);
  dtc_dis_counts counts;
  dtc_dis_get_counts(gateway, &counts, sizeof counts);
  CHECK(counts.effects == 1);
  CHECK(counts.grids == 1);
  CHECK(dtc_dis_detach(gateway) == DTC_OK);
  dtc_destroy_environment(air);
  CHECK(dtc_dis_update(gateway, 0.05) == DTC_OK);
  dtc_dis_destroy(gateway);
  dtc_destroy(core);
}

}  // namespace dtc::test
