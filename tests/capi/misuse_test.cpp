// Spoils each argument of each function of the core's headers in turn.

#include "tests/capi/misuse.hpp"

#include "tests/capi/workbench.hpp"

namespace dtc::test {
namespace {

/// Runs a trial for each argument of these kinds, of which there must be some.
void try_each(const std::set<Kind>& kinds, const std::function<void(Workbench&, Call&, Argument&)>& trial) {
  CHECK(for_each_argument<Workbench>(kinds, trial) > 0);
}

TEST_CASE("the workbench calls every function of the headers that returns a status, and each call succeeds") {
  std::string headers;
  for (const auto& file : std::filesystem::directory_iterator(DTC_HEADERS)) headers += read_file(file.path());
  check_every_call<Workbench>(headers);
}

TEST_CASE("a null pointer is refused by name, and the call then succeeds with a sound one") {
  CHECK(check_null_pointers<Workbench>() > 0);
}

TEST_CASE("null settings stand for the defaults") {
  try_each({Kind::sized_input}, [](Workbench&, Call& call, Argument& settings) {
    if (!settings.may_be_null) return;
    settings.set(nullptr);
    CHECK(call() == DTC_OK);
  });
}

TEST_CASE("a null command is taken, whatever sizes come with it") {
  try_each({Kind::command}, [](Workbench&, Call& call, Argument& command) {
    command.set(nullptr);
    for (Argument& each : call.arguments) {
      if (each.kind == Kind::size) each.set(std::size_t{0});
    }
    CHECK(call() == DTC_OK);
  });
}

TEST_CASE("a count that no memory could hold is refused") {
  CHECK(check_impossible_counts<Workbench>() > 0);
}

TEST_CASE("a size that no version can have is refused") {
  CHECK(check_impossible_sizes<Workbench>() > 0);
}

TEST_CASE("a shorter struct is read no further than its end, and is taken or refused for a field's value") {
  try_each({Kind::sized_input}, [](Workbench&, Call& call, Argument& sized) {
    for (std::size_t size = size_of(sized) - 8; size > 0; size -= 8) {
      resize(sized, size, size);
      // What the call makes would be lost to the next.
      Workbench bench;
      const std::vector<Call> all = bench.calls();
      Call fresh = *std::ranges::find(all, call.name, &Call::name);
      fresh.arguments[&sized - call.arguments.data()] = sized;
      const dtc_status status = fresh();
      const std::string message = status == DTC_OK ? "" : dtc_last_error();
      INFO(size, " bytes: ", message);
      CHECK((status == DTC_OK || status == DTC_INVALID_ARGUMENT || message.ends_with("gives no weather")));
      CHECK(message.find("sizeof") == std::string::npos);
    }
  });
}

TEST_CASE("a longer struct is refused if it sets a field that the library lacks, and taken if not") {
  CHECK(check_longer_structs<Workbench>() > 0);
}

TEST_CASE("a shorter or longer result is filled to its end and no further, with zeros for unknown fields") {
  static constexpr std::byte untouched{0xAB};
  try_each({Kind::sized_output}, [](Workbench&, Call& call, Argument& result) {
    Argument& size_argument = *std::ranges::find(call.arguments, Kind::size, &Argument::kind);
    const auto known = size_argument.get<std::size_t>();
    const auto filled = [&](std::size_t size) {
      std::vector<std::byte> room(known + 32, untouched);
      result.set(room.data());
      size_argument.set(size);
      ok(call());
      return room;
    };
    const std::vector<std::byte> whole = filled(known);
    for (std::size_t size = 8; size <= known + 16; size += 8) {
      std::vector<std::byte> expected(known + 32, untouched);
      std::fill_n(expected.begin(), size, std::byte{});
      std::copy_n(whole.begin(), std::min(size, known), expected.begin());
      std::memcpy(expected.data(), &size, sizeof size);
      INFO(size, " bytes");
      CHECK(filled(size) == expected);
    }
  });
}

TEST_CASE("an id that was removed, or never given out, is stale") {
  try_each({Kind::modifier, Kind::view, Kind::snapshot, Kind::mover, Kind::route, Kind::agent},
           [](Workbench& bench, Call& call, Argument& id) {
             if (id.kind == Kind::modifier) id.set(bench.removed_modifier);
             if (id.kind == Kind::view) id.set(bench.removed_view);
             if (id.kind == Kind::snapshot) id.set(bench.removed_snapshot);
             if (id.kind == Kind::mover) id.set(bench.removed_mover);
             if (id.kind == Kind::route) id.set(bench.removed_route);
             if (id.kind == Kind::agent) id.set(bench.removed_agent);
             CHECK(call() == DTC_STALE_ID);
             for (const std::array<uint32_t, 2> made_up :
                  {std::array{0U, 0U}, {7U, 1U}, {UINT32_MAX, UINT32_MAX}}) {
               id.set(made_up);
               CHECK(call() == DTC_STALE_ID);
             }
           });
}

TEST_CASE("null pointers, numbers out of range and reserved fields within settings are refused by name") {
  dtc_soil soils[2] = {by(dtc_default_soil), by(dtc_default_soil)};
  soils[0].name = "first";
  soils[1].size -= 8;
  const dtc_named_stratum nameless{};
  dtc_network_settings network = by(dtc_default_network_settings);
  network.role = 256;
  dtc_physics physics = by(dtc_default_physics);
  physics.reserved = 1;
  const dtc_storage_settings storage{};

  const auto refused = [](const char* words, const auto& spoil, dtc_status status = DTC_INVALID_ARGUMENT) {
    dtc_settings settings = by(dtc_default_settings);
    spoil(settings);
    auto* core = reinterpret_cast<dtc_core*>(&settings);
    check_status(dtc_create(&settings, &core), status, words);
    CHECK(core == nullptr);
  };
  refused("'terrain_name' is null", [](dtc_settings& s) { s.terrain_name = nullptr; });
  refused("'soils' is null", [](dtc_settings& s) { s.soil_count = 1; });
  refused("the size of item 1 of 'soils'", [&](dtc_settings& s) { s.soils = soils, s.soil_count = 2; });
  refused("soil_count", [](dtc_settings& s) { s.soil_count = SIZE_MAX; }, DTC_LIMIT_EXCEEDED);
  refused("'strata' is null", [](dtc_settings& s) { s.strata = nullptr; });
  refused("'soil' is null", [&](dtc_settings& s) { s.strata = &nameless; });
  refused("stratum_count", [](dtc_settings& s) { s.stratum_count = 7; }, DTC_LIMIT_EXCEEDED);
  refused("'up' is 6", [](dtc_settings& s) { s.axes.up = 6; });
  refused("'role' is 256", [&](dtc_settings& s) { s.network = &network; });
  refused("'physics' sets its reserved field", [&](dtc_settings& s) { s.physics = &physics; });
  refused("the size of 'storage' is 0", [&](dtc_settings& s) { s.storage = &storage; });
}

TEST_CASE("so are those within other arguments") {
  const CCore core;
  dtc_modifier_id id{};
  const dtc_wheel wheel = by(dtc_default_wheel);
  check_status(dtc_add_wheel(core, &wheel, 256, &id), DTC_INVALID_ARGUMENT, "'coupling' is 256");
  const dtc_mesh_shape mesh{sizeof mesh, nullptr, 3};
  check_status(dtc_add_mesh_shape(core, &mesh, DTC_BY_POSE, &id), DTC_INVALID_ARGUMENT, "'vertices' is null");
  dtc_own_shape own = by(dtc_default_own_shape);
  check_status(dtc_add_own_shape(core, &own, DTC_BY_POSE, &id), DTC_INVALID_ARGUMENT, "odify");
  own.modify = do_nothing;
  own.soil = 65536;
  check_status(dtc_add_own_shape(core, &own, DTC_BY_POSE, &id), DTC_INVALID_ARGUMENT, "'soil' is 65536");

  dtc_view_settings view = by(dtc_default_view_settings);
  view.form = 4;
  dtc_view_id view_id{};
  check_status(dtc_add_view(core, &view, &view_id), DTC_INVALID_ARGUMENT, "'form' is 4");
  check_status(dtc_load(core, "", 0, 4), DTC_INVALID_ARGUMENT, "'loading' is 4");
  dtc_soil soil{};
  check_status(dtc_get_soil(core, 999, &soil, sizeof soil), DTC_INVALID_ARGUMENT, "no soil 999");
  char digest[4];
  check_status(dtc_digest(core, digest, sizeof digest), DTC_INVALID_ARGUMENT, "room for 4 bytes");
  const dtc_height_array array{sizeof array, {}, {1, 1}, 2, 2, nullptr, 4};
  dtc_terrain* terrain = nullptr;
  check_status(dtc_terrain_from_array(&array, &terrain), DTC_INVALID_ARGUMENT, "'heights' is null");
}

TEST_CASE("so are those within a feature") {
  const CCore core;
  const dtc_vec2 place{1, 2};
  const dtc_ring ring{nullptr, 3};
  const auto refused = [&](const char* words, const auto& spoil) {
    dtc_feature boulder = by(dtc_default_feature);
    boulder.id = 1;
    boulder.points = &place;
    boulder.point_count = 1;
    boulder.width = boulder.height = 1;
    ok(dtc_validate_feature(&boulder));
    dtc_feature pair[2] = {boulder, boulder};
    spoil(pair[1]);
    check_status(dtc_put_features(core, pair, 2), DTC_INVALID_ARGUMENT, words);
  };
  refused("the size of item 1 of 'features'", [](dtc_feature& f) { f.size += 8; });
  refused("'kind' is 6", [](dtc_feature& f) { f.kind = 6; });
  refused("'form' is 3", [](dtc_feature& f) { f.form = 3; });
  refused("'points' is null", [](dtc_feature& f) { f.points = nullptr; });
  refused("'points' cannot hold", [](dtc_feature& f) { f.point_count = SIZE_MAX; });
  refused("'holes' is null", [](dtc_feature& f) { f.hole_count = 1; });
  refused("'points' is null", [&](dtc_feature& f) { f.holes = &ring, f.hole_count = 1; });
  refused("'entrances' is null", [](dtc_feature& f) { f.entrance_count = 1; });
  refused("'breaches' is null", [](dtc_feature& f) { f.state.breach_count = 1; });
  refused("'state' sets its reserved field", [](dtc_feature& f) { f.state.reserved = 1; });
}

TEST_CASE("more items than a call takes are refused before they are copied") {
  const CCore core;
  const dtc_vec2 at{};
  dtc_ground_sample sample{};
  check_status(dtc_samples(core, &at, &sample, 16'777'217, sizeof sample), DTC_LIMIT_EXCEEDED, "16777216");
}

}  // namespace
}  // namespace dtc::test
