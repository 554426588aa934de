#include <dtc/sqlite/replay.hpp>

#include "tests/compatibility/releases.hpp"
#include "tests/support/files.hpp"

using namespace dtc;
using namespace dtc::test;

namespace {

/// Of a copy, since opening a store may write to it.
void for_each_store(const std::function<void(const std::filesystem::path&, sqlite::Store&)>& check) {
  for_each_release([&](const std::filesystem::path& release) {
    const TemporaryFolder folder;
    sqlite::Store store =
        must(sqlite::Store::open(folder.write("store.dtc", read_file(release / "store.dtc")),
                                 {.access = sqlite::Access::must_exist, .journal = true}));
    check(release, store);
  });
}

}  // namespace

TEST_CASE("each release's store resumes whole") {
  for_each_store([](const std::filesystem::path& release, sqlite::Store& store) {
    Core core = reader();
    must(store.resume(core));
    must(core.update(0));
    check_facts(release / "store.tsv", all_facts(core));
    CHECK(must(store.note("unit")) == "2nd Engineers\nSüd");
  });
}

TEST_CASE("each release's store takes new ground, and keeps the old") {
  for_each_store([](const std::filesystem::path& release, sqlite::Store& store) {
    Core writer = reader();
    must(store.attach(writer));
    must(store.resume(writer));
    must(writer.detonate({.at = {50, -50}, .tnt = 0.01, .crater = {0.5, 0.2}}));
    for (int frame = 0; frame < 10; ++frame) must(writer.update(0));
    must(writer.save());
    must(store.sync());

    Core core = reader(100);
    must(store.resume(core));
    must(core.update(0));
    CHECK(must(core.height({50, -50})) < -0.1);
    must(core.reset(Box2{{45, -55}, {55, -45}}));
    must(core.update(0));
    check_facts(release / "store.tsv", all_facts(core));
  });
}

TEST_CASE("each release's journal replays") {
  for_each_store([](const std::filesystem::path& release, sqlite::Store& store) {
    Core core = reader();
    must(must(sqlite::Replay::open(store)).seek(core, summer_time));
    must(core.update(0));
    check_facts(release / "store-summer.tsv", ground_facts(core));
  });
}

TEST_CASE("each release's baked terrain answers in place of its supply") {
  for_each_store([](const std::filesystem::path& release, sqlite::Store& store) {
    const auto later = [](std::span<const Vec2> /*at*/, auto /*answers*/) -> Status { return pending(); };
    const sqlite::Supply blank{
        .name = "slope", .heights = SupplyHeights(later), .profiles = SupplyProfiles(later)};
    check_facts(release / "store-baked.tsv", supply_facts(must(sqlite::with_baked(store, blank))));
  });
}

TEST_CASE("a fact that is gone, changed or out of its tolerance is named") {
  const Facts recorded{{"digest", {"ab"}}, {"height", {"1.5", 0.01}}};
  CHECK(differences(recorded, {{"digest", {"ab"}}, {"height", {"1.505"}}, {"new", {"1"}}}) == "");
  CHECK(differences(recorded, {{"height", {"1.52"}}}) == "digest is gone\nheight was 1.5 and is 1.52\n");
  CHECK(differences(recorded, {{"digest", {"ac"}}, {"height", {"nan"}}}) ==
        "digest was ab and is ac\nheight was 1.5 and is nan\n");
}
