#include <limits>
#include <utility>

#include <dtc/dis/socket.hpp>

#include "tests/adapters/dis/c_host.h"
#include "tests/adapters/dis/exercise.hpp"
#include "tests/capi/call.hpp"
#include "tests/support/process.hpp"

namespace dtc::test {
namespace {

void succeeds(dtc_status status) {
  REQUIRE_MESSAGE(status == DTC_OK, std::string(dtc_last_error()));
}

void fails(dtc_status status, std::string_view words, dtc_status code = DTC_INVALID_ARGUMENT) {
  const std::string message = dtc_last_error();
  INFO(message);
  CHECK(status == code);
  CHECK(message.find(words) != std::string::npos);
}

struct InC {
  InC() {
    dtc_settings own;
    succeeds(dtc_default_settings(&own, sizeof own));
    succeeds(dtc_create(&own, &core));
    succeeds(dtc_dis_default_settings(&settings, sizeof settings));
    settings.lonlat = {0, 0};
  }
  InC(const InC&) = delete;
  InC& operator=(const InC&) = delete;
  ~InC() {
    dtc_dis_destroy(gateway);
    dtc_destroy(core);
  }

  void feed(const dis::Body& body) const {
    const std::string bytes = bytes_of({.body = body});
    succeeds(dtc_dis_feed(gateway, bytes.data(), bytes.size()));
  }
  void frame() const {
    succeeds(dtc_dis_update(gateway, 0.05));
    succeeds(dtc_update(core, 0.05));
  }
  std::string digest() const {
    std::array<char, DTC_DIGEST_SIZE> text{};
    succeeds(dtc_digest(core, text.data(), text.size()));
    return text.data();
  }
  dtc_dis_state state() const {
    dtc_dis_state found;
    succeeds(dtc_dis_get_state(gateway, &found, sizeof found));
    return found;
  }
  dtc_dis_counts counts() const {
    dtc_dis_counts found;
    succeeds(dtc_dis_get_counts(gateway, &found, sizeof found));
    return found;
  }

  dtc_core* core = nullptr;
  dtc_dis* gateway = nullptr;
  dtc_dis_settings settings{};
};

TEST_CASE_FIXTURE(InC,
                  "a capture gives a host in C the ground, counts and entities that it gives one in C++") {
  dis::Detonation buried = shell({0, -20});
  buried.type.country = 222;
  buried.fuse = 1200;
  dis::EntityState cart = driving({0, 0}, 4, 24);
  cart.marking = "A1";
  cart.force = 2;
  std::vector<std::string> datagrams{"no PDU of any version", bytes_of({.body = shell({})})};
  for (const dis::Body& body : std::vector<dis::Body>{cart, driving({0, 10}, 3, 25, 2), buried, buried})
    datagrams.push_back(bytes_of({7, 4, 0, body}));
  const TemporaryFolder folder;
  const std::filesystem::path file = folder.write("exercise.pcap", pcap_of(datagrams, 0.12));
  succeeds(replay_from_c(core, file.c_str(), &gateway));

  Core twin = must(create_core({}));
  dis::GatewaySettings own{.placement = {.crs = "EPSG:32631", .origin = {166'021, 0}}, .exercise = 4};
  own.gear.push_back({"cart", {{1, 1, dis::any, 24}}, 4000, Wheel{.width = 0.3}, {1, -1}, 1.5});
  own.gear.push_back({"sledge", {{1, 1, dis::any, 25}}, 20'000, Track{}});
  own.munitions.push_back({"", {{2, 9, 222}}, 3, 0, -0.5});
  dis::Capture capture = must(dis::Capture::open(file));
  dis::Gateway other = must(dis::Gateway::create(twin, own, capture.receive()));
  for (int i = 1; i <= 60; ++i) {
    capture.advance_to(0.05 * i);
    must(other.update(0.05));
    must(twin.update(0.05));
  }
  CHECK(change_at(twin, {0.4, -20}) < -0.3);
  CHECK(change_at(twin, {5, 0.75}) < 0);
  CHECK(digest() == must(twin.digest()));
  const dtc_dis_counts heard = counts();
  CHECK(std::vector{heard.datagrams, heard.read, heard.other_versions, heard.other_exercises, heard.entities,
                    heard.craters, heard.repeats} == std::vector<std::uint64_t>{6, 4, 1, 1, 2, 1, 1});
  CHECK((state().ended == 1 && state().computes == 1));

  std::vector<dis::Entity> left = other.entities();
  REQUIRE(left.size() == 2);
  const auto compare = [](void* context, const dtc_dis_entity* entity) -> dtc_status {
    auto& rest = *static_cast<std::vector<dis::Entity>*>(context);
    const dis::Entity expected = rest.at(0);
    rest.erase(rest.begin());
    CHECK(entity->number == expected.id.number);
    CHECK(entity->type[3] == expected.type.category);
    CHECK(entity->force == expected.force);
    CHECK(std::string(entity->marking) + entity->gear == expected.marking + expected.gear);
    CHECK(entity->position.x == expected.position.x);
    CHECK(entity->orientation.w == expected.orientation.w);
    CHECK(entity->hull.x == (entity->number == 1 ? 3 : expected.size.x));
    CHECK(entity->modifier_count == (entity->number == 1 ? 4 : 1));
    return DTC_OK;
  };
  succeeds(dtc_dis_entities(gateway, compare, &left));
  CHECK(left.empty());
  const auto give_up = [](void*, const dtc_dis_entity*) { return dtc_fail(DTC_BAD_FILE, "enough"); };
  fails(dtc_dis_entities(gateway, give_up, nullptr), "enough", DTC_BAD_FILE);
}

TEST_CASE_FIXTURE(InC, "hosts in C and in C++ share one crater through Data PDUs on a socket") {
  succeeds(join_from_c(core, "239.255.68.84:0", &gateway));
  const dis::Socket socket = must(dis::Socket::open({.listen = state().address}));
  Core peer = loam_core();
  dis::GatewaySettings own = on_the_equator();
  own.duty = dis::Duty::never;
  dis::Gateway other = must(dis::Gateway::create(peer, own, socket.receive(), socket.send()));
  dis::Detonation rocket = shell({5, 5});
  rocket.type = {2, 9, 222, 2, 7};
  must(socket.send()(must(dis::write_pdu({.body = rocket})), {}));
  REQUIRE(eventually([&] {
    frame();
    must(other.update(0.05));
    must(peer.update(0.05));
    return change_at(peer, {5, 5}) < 0 && must(peer.digest()) == digest();
  }));
  CHECK(counts().craters == 1);
  succeeds(dtc_dis_resign(gateway));
  for (int i = 0; i < 100; ++i) frame();
  CHECK(state().computes == 0);
  check_crater(peer, {{5, 5}, 6});
}

TEST_CASE_FIXTURE(InC, "a host that feeds the gateway hears of each start and stop, and sends its answers") {
  struct Heard {
    dtc_dis*& gateway;
    std::vector<int> runs;
    std::size_t answers = 0;
    std::size_t datagrams = 0;
  } heard{gateway};
  settings.carry_ground = 1;
  settings.run_changed_context = &heard;
  settings.run_changed = [](void* context, uint32_t run) {
    Heard& own = *static_cast<Heard*>(context);
    own.runs.push_back(static_cast<int>(run));
    fails(dtc_dis_update(own.gateway, 0), "already updating", DTC_BUSY);
    return run == DTC_DIS_RESET ? dtc_fail(DTC_BAD_FILE, "no checkpoint") : dtc_status{DTC_OK};
  };
  settings.clock = [](void*, double* time) -> dtc_status {
    *time = 3600;
    return DTC_OK;
  };
  const auto send = [](void* context, const void* datagram, size_t, const dtc_address*) -> dtc_status {
    Heard& own = *static_cast<Heard*>(context);
    ++own.datagrams;
    if (static_cast<const unsigned char*>(datagram)[2] == 15) ++own.answers;
    return DTC_OK;
  };
  succeeds(dtc_dis_create(core, &settings, send, &heard, &gateway));
  constexpr dis::EntityId us{{1, 7684}, 0};
  feed(dis::StopFreeze{.receiver = us, .reason = 1});
  feed(dis::StartResume{.receiver = us});
  feed(dis::StopFreeze{.receiver = us, .reason = 2});
  feed(dis::StartResume{.receiver = us, .real_time = {2, 0}});
  frame();
  CHECK(state().frozen == 1);
  feed(dis::StopFreeze{.receiver = us, .reason = 6});
  fails(dtc_dis_update(gateway, 0.05), "no checkpoint", DTC_BAD_FILE);
  CHECK(heard.runs == std::vector<int>{DTC_DIS_FROZEN, DTC_DIS_STARTED, DTC_DIS_ENDED, DTC_DIS_RESET});
  CHECK(heard.answers == 5);

  dtc_dis_destroy(std::exchange(gateway, nullptr));
  heard.datagrams = 0;
  for (int i = 0; i < 100; ++i) succeeds(dtc_update(core, 0.05));
  CHECK(heard.datagrams == 0);
}

TEST_CASE_FIXTURE(InC, "each function of dis.h refuses a null pointer or an impossible size, in each place") {
  succeeds(dtc_dis_create(core, &settings, nullptr, nullptr, &gateway));
  const TemporaryFolder folder;
  const std::string file = folder.write("empty.pcap", pcap_of({}));
  dtc_dis_socket socket;
  succeeds(dtc_dis_default_socket(&socket, sizeof socket));
  socket.listen = "0";
  dtc_dis* made = nullptr;
  const std::vector<Call> calls{CALL(dtc_dis_default_gear, Out{}, Size{sizeof(dtc_dis_gear)}),
                                CALL(dtc_dis_default_munition, Out{}, Size{sizeof(dtc_dis_munition)}),
                                CALL(dtc_dis_default_settings, Out{}, Size{sizeof settings}),
                                CALL(dtc_dis_default_socket, Out{}, Size{sizeof socket}),
                                CALL(dtc_dis_create, core, settings, AnyCommand{}, nullptr, &made),
                                CALL(dtc_dis_open_socket, core, settings, socket, &made),
                                CALL(dtc_dis_open_capture, core, settings, file.c_str(), 0U, &made),
                                CALL(dtc_dis_feed, gateway, "noise", Count{5}),
                                CALL(dtc_dis_update, gateway, 0.1),
                                CALL(dtc_dis_resign, gateway),
                                CALL(dtc_dis_get_state, gateway, Out{}, Size{sizeof(dtc_dis_state)}),
                                CALL(dtc_dis_get_counts, gateway, Out{}, Size{sizeof(dtc_dis_counts)}),
                                CALL(dtc_dis_entities, gateway, AnyCallback{}, nullptr)};
  const std::string header = read_file(DIS_HEADER);
  std::size_t declared = 0;
  for (std::size_t at = 0; (at = header.find("\ndtc_status dtc_dis_", at + 1)) != std::string::npos;)
    ++declared;
  CHECK(calls.size() == declared);

  using enum Argument::Kind;
  for (const Call& call : calls) {
    CAPTURE(call.name);
    succeeds(call());
    dtc_dis_destroy(std::exchange(made, nullptr));
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
      CAPTURE(i);
      const Argument& argument = call.arguments[i];
      const auto with = [&](auto spoilt) {
        Call copy = call;
        copy.arguments[i].set(spoilt);
        return copy();
      };
      const Argument::Kind kind = argument.kind;
      if (kind == pointer || kind == sized_input || kind == sized_output)
        fails(with(static_cast<void*>(nullptr)), "is null");
      if (kind == count) fails(with(SIZE_MAX), "cannot hold");
      for (const std::size_t bytes : {0, 3, 4104}) {
        if (kind == size) fails(with(bytes), "the size of");
        if (kind == sized_input) fails(with(&bytes), "the size of");
      }
      CHECK(made == nullptr);
    }
  }
}

TEST_CASE_FIXTURE(InC, "values in C that make no sense are refused by name") {
  dtc_wheel wheel;
  succeeds(dtc_default_wheel(&wheel, sizeof wheel));
  const dtc_dis_settings sound = settings;
  std::array<dtc_dis_gear, 2> gear{};
  const auto refused = [&](const std::function<void()>& spoil, std::string_view words) {
    settings = sound;
    for (dtc_dis_gear& row : gear) {
      succeeds(dtc_dis_default_gear(&row, sizeof row));
      row = {row.size, "cart", "1.1", 100, &wheel, nullptr, row.axles, row.axle_count};
    }
    settings.gear = gear.data();
    settings.gear_count = gear.size();
    spoil();
    fails(dtc_dis_create(core, &settings, nullptr, nullptr, &gateway), words);
    CHECK(gateway == nullptr);
  };
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  refused([&] { settings.lonlat = {nan, nan}; }, "lonlat");
  refused([&] { settings.exercise = 257; }, "'exercise' is 257");
  refused([&] { settings.site = 65'537; }, "'site' is 65537");
  refused([&] { settings.duty = 3; }, "'duty' is 3");
  refused([&] { settings.reserved = 1; }, "reserved");
  refused([&] { settings.crs = nullptr; }, "'crs' is null");
  refused([&] { settings.heartbeat = nan; }, "heartbeat");
  refused([&] { settings.munition_count = 1; }, "'munitions' is null");
  refused([&] { settings.gear_count = SIZE_MAX; }, "the limit");
  refused([&] { gear[1].size -= 8; }, "row 1 of 'gear'");
  refused([&] { gear[1].types = "1.1 tank"; }, "'cart': 'tank' is no entity type");
  refused([&] { gear[1].types = " "; }, "'types' is empty");
  refused([&] { gear[1].wheel = nullptr; }, "one of 'wheel' and 'track'");
  refused([&] { gear[1].axles = nullptr; }, "'axles' is null");
  refused([&] { gear[1].hull.y = -1; }, "'cart': the hull's width");

  fails(dtc_dis_open_capture(core, &sound, "absent.pcap", 0, &gateway), "absent.pcap", DTC_BAD_FILE);
  fails(dtc_dis_open_capture(core, &sound, "absent.pcap", 70'000, &gateway), "'port' is 70000");
  fails(join_from_c(core, "no:where", &gateway), "is no address");
  settings = sound;
  settings.size = offsetof(dtc_dis_settings, crs);  // As from an older header.
  settings.exercise = 0;
  succeeds(dtc_dis_create(core, &settings, nullptr, nullptr, &gateway));
  fails(dtc_dis_update(gateway, nan), "time step");
  const std::string flood(std::size_t{9} << 20U, 'x');
  succeeds(dtc_dis_feed(gateway, flood.data(), flood.size()));
  fails(dtc_dis_feed(gateway, flood.data(), flood.size()), "may wait", DTC_LIMIT_EXCEEDED);
}

}  // namespace
}  // namespace dtc::test
