#include <dtc/sqlite.h>

#include <dtc/sqlite/bake.hpp>
#include <dtc/sqlite/replay.hpp>

#include "capi/adapters.hpp"

namespace dtc::capi {

DTC_LAST(sqlite::Access, read_only, DTC_SQLITE_READ_ONLY);
DTC_TWINS(sqlite::StoreSettings, dtc_sqlite_store_settings, access, journal, max_queue, max_size);
DTC_TWINS(sqlite::Acknowledged, dtc_sqlite_acknowledged, batches, time, epoch);
DTC_TWINS(sqlite::Baked, dtc_sqlite_baked, tiles, bytes);

/// Pairs all but the commands.
template <>
struct Twin<sqlite::Supply> {
  using C = dtc_sqlite_supply;
  static void each(auto& own, auto& c, const auto& pair) {
    [[maybe_unused]] auto& [name, spacing, heights, profiles, usual] = own;
    DTC_RESCAN(DTC_PAIR_FIELD(name, spacing, usual))
  }
};

}  // namespace dtc::capi

using namespace dtc;
using namespace dtc::capi;

// NOLINTBEGIN(readability-identifier-naming)
struct dtc_sqlite_store {
  sqlite::Store store;
};

struct dtc_sqlite_replay {
  sqlite::Replay replay;
};

struct dtc_sqlite_baked_ground {
  sqlite::Supply supply;
};
// NOLINTEND(readability-identifier-naming)

namespace {

auto& store_of(auto* handle) {
  return not_null(handle, "store")->store;
}

sqlite::Supply read_supply(const dtc_sqlite_supply* given) {
  const dtc_sqlite_supply c = read_sized(given, defaults<sqlite::Supply>(), "supply");
  auto own = to_own<sqlite::Supply>(c);
  own.heights = supply_heights(c.heights, c.heights_context);
  own.profiles = supply_by_place<SupplyProfiles>(c.profiles, c.profiles_context, Rows<SoilProfile>());
  return own;
}

template <class Supply>
const Supply& baked_command(void* ground, Supply sqlite::Supply::* wanted) {
  const Supply& command = context_of<dtc_sqlite_baked_ground>(ground, "ground").supply.*wanted;
  if (!command) refuse({"this baked ground was opened without a '", Supply::name, "' command"});
  return command;
}

template <auto command>
bool is_standard(const void* ground) {
  return (static_cast<const dtc_sqlite_baked_ground*>(ground)->supply.*command).has_standard_axes();
}

}  // namespace

dtc_status dtc_sqlite_default_store_settings(dtc_sqlite_store_settings* settings, size_t size) {
  return give_defaults<sqlite::StoreSettings>(settings, size, "settings");
}

dtc_status dtc_sqlite_open_store(const char* path, const dtc_sqlite_store_settings* settings,
                                 dtc_sqlite_store** store) {
  return make_handle(store, "store", [&] {
    return sqlite::Store::open(not_null(path, "path"),
                               read_optional<sqlite::StoreSettings>(settings, "settings"));
  });
}

void dtc_sqlite_destroy_store(dtc_sqlite_store* store) {
  delete store;
}

dtc_status dtc_sqlite_attach(dtc_sqlite_store* store, dtc_core* core) {
  return with_core(core, [&](Core& own) { return store_of(store).attach(own); });
}

dtc_status dtc_sqlite_resume(dtc_sqlite_store* store, dtc_core* core, uint32_t loading) {
  return with_core(
      core, [&](Core& own) { return store_of(store).resume(own, to_own<Loading>(loading, "loading")); });
}

dtc_status dtc_sqlite_save(void* store, const dtc_save_batch* batch) {
  return capi::guarded(
      [&] { return relay(context_of<dtc_sqlite_store>(store, "store").store.save_command(), batch); });
}

dtc_status dtc_sqlite_sync(dtc_sqlite_store* store) {
  return capi::guarded([&] { return store_of(store).sync(); });
}

dtc_status dtc_sqlite_get_acknowledged(const dtc_sqlite_store* store, dtc_sqlite_acknowledged* acknowledged,
                                       size_t size) {
  return capi::guarded(
      [&] { Room(acknowledged, size, "acknowledged").fill(to_c(store_of(store).acknowledged())); });
}

dtc_status dtc_sqlite_set_note(dtc_sqlite_store* store, const char* name, const char* text) {
  return capi::guarded(
      [&] { return store_of(store).set_note(not_null(name, "name"), not_null(text, "text")); });
}

dtc_status dtc_sqlite_note(const dtc_sqlite_store* store, const char* name, dtc_bytes_fn take,
                           void* context) {
  return capi::guarded([&] {
    const Host host{not_null(take, "take"), context};
    const Result<std::string> text = store_of(store).note(not_null(name, "name"));
    return text ? host(text->c_str(), text->size()) : text.status();
  });
}

dtc_status dtc_sqlite_open_replay(const dtc_sqlite_store* store, dtc_sqlite_replay** replay) {
  return make_handle(replay, "replay", [&] { return sqlite::Replay::open(store_of(store)); });
}

void dtc_sqlite_destroy_replay(dtc_sqlite_replay* replay) {
  delete replay;
}

dtc_status dtc_sqlite_get_replay_span(const dtc_sqlite_replay* replay, double* first, double* last) {
  return capi::guarded([&] {
    auto room = std::tie(*not_null(first, "first"), *not_null(last, "last"));
    const Result<sqlite::TimeSpan> span = not_null(replay, "replay")->replay.span();
    if (span) room = std::tie(span->first, span->last);
    return span.status();
  });
}

dtc_status dtc_sqlite_seek(dtc_sqlite_replay* replay, dtc_core* core, double time, size_t* tiles) {
  return with_core(core, [&](Core& own) {
    const Result<std::size_t> taken = not_null(replay, "replay")->replay.seek(own, time);
    return tiles ? deliver(taken, tiles) : taken.status();
  });
}

dtc_status dtc_sqlite_default_supply(dtc_sqlite_supply* supply, size_t size) {
  return give_defaults<sqlite::Supply>(supply, size, "supply");
}

dtc_status dtc_sqlite_tiles_to_bake(const dtc_box2* areas, size_t count, double spacing, size_t* tiles) {
  return capi::guarded([&] {
    return deliver(sqlite::tiles_to_bake(borrow<Box2>(areas, count, "areas"), spacing),
                   not_null(tiles, "tiles"));
  });
}

dtc_status dtc_sqlite_bake(dtc_sqlite_store* store, const dtc_sqlite_supply* supply, const dtc_box2* areas,
                           size_t count, dtc_sqlite_bake_progress_fn progress, void* context,
                           dtc_sqlite_baked* baked, size_t size) {
  return capi::guarded([&] {
    const Room room(baked, size, "baked");
    const auto tell = progress ? std::bind_front(progress, context) : sqlite::BakeProgress();
    return deliver(
        sqlite::bake(store_of(store), read_supply(supply), borrow<Box2>(areas, count, "areas"), tell), room);
  });
}

dtc_status dtc_sqlite_open_baked_ground(const dtc_sqlite_store* store, const dtc_sqlite_supply* supply,
                                        dtc_sqlite_baked_ground** ground) {
  return make_handle(ground, "ground", [&] {
    note_standard_axes(any_function(dtc_sqlite_heights), is_standard<&sqlite::Supply::heights>);
    note_standard_axes(any_function(dtc_sqlite_profiles), is_standard<&sqlite::Supply::profiles>);
    return sqlite::with_baked(store_of(store), read_supply(supply));
  });
}

void dtc_sqlite_destroy_baked_ground(dtc_sqlite_baked_ground* ground) {
  delete ground;
}

dtc_status dtc_sqlite_heights(void* ground, const dtc_vec2* at, double* heights, size_t count) {
  return capi::guarded(
      [&] { return relay(baked_command(ground, &sqlite::Supply::heights), at, heights, count); });
}

dtc_status dtc_sqlite_profiles(void* ground, const dtc_vec2* at, dtc_soil_profile* profiles, size_t count) {
  return capi::guarded(
      [&] { return relay(baked_command(ground, &sqlite::Supply::profiles), at, profiles, count); });
}
