#include "services/modification/excavation.hpp"

#include "services/ground/tile_code.hpp"
#include "services/modification/snow_mechanics.hpp"

namespace dtc {
namespace {

/// The most posts in the box around one crater or earthwork: about 700 MB of tiles, if it fills the box.
constexpr double max_posts = 16e6;

/// Whether a tile may have a post in a part of the rectangle.
bool near(const Grid& grid, TileIndex tile, const Rectangle& rectangle, const Box2& part) {
  const Box2 box = area_of(grid, posts_of(tile));
  const Vec2 centre = rectangle.to_local(centre_of(box) - rectangle.origin);
  return overlap(part, around(centre, (std::abs(rectangle.forward.x) + std::abs(rectangle.forward.y)) *
                                          tile_side / 2 * grid.spacing));
}

/// So that a host that answers later can load several tiles at once. A failure is left for their turn.
void ask_ahead(Ground& ground, std::span<const TileIndex> tiles) {
  constexpr std::size_t most = 15;
  for (const TileIndex tile : tiles.first(std::min(tiles.size(), most)))
    static_cast<void>(ground.prepare(tile));
}

}  // namespace

Status Excavation::resume(const Progress& progress, std::size_t soil_count) {
  constexpr double most = 1e16;
  const auto count = [](auto value) { return static_cast<double>(value); };
  const Status valid =
      first_failure({check_range("stage", progress.stage, count(Stage::dig), count(Stage::heap)),
                     check_range("first finding", progress.findings[0], -2e9, 2e9),
                     check_range("weight", progress.total_weight, 1e-12, most),
                     check_range("weight heaped", progress.weight_heaped, 0, 2 * progress.total_weight),
                     check_range("spoil", count(progress.spoil.mass), 0, most),
                     check_range("mass to heap", count(progress.mass_to_heap), 0, most),
                     check_range("soil", progress.spoil.material, 0, count(soil_count - 1))});
  if (!valid || !in_range(progress.centre, soil_count)) {
    return fail(ErrorCode::bad_message, {"unfinished digging cannot be resumed: its ",
                                         valid ? "centre is out of range" : valid.error().message});
  }
  plan_->recall(progress.findings);
  state_.resumed = progress;
  return {};
}

std::optional<Progress> Excavation::progress() const {
  if (state_.stage < Stage::dig) return state_.resumed;
  return Progress{state_.centre,
                  plan_->findings(),
                  static_cast<std::uint8_t>(state_.stage),
                  state_.next,
                  state_.total_weight,
                  state_.spoil,
                  state_.dealer ? state_.dealer->mass() : 0,
                  state_.dealer ? state_.dealer->weight() : 0};
}

void Excavation::skip_to(const Progress& progress) {
  state_.stage = static_cast<Stage>(progress.stage);
  state_.next = std::min<std::size_t>(progress.next, state_.tiles.size() - 1);
  state_.total_weight = progress.total_weight;
  state_.spoil = progress.spoil;
  if (state_.stage == Stage::heap)
    state_.dealer.emplace(progress.mass_to_heap, progress.total_weight, progress.weight_heaped);
}

Status Excavation::advance(Ground& ground, const SizeCrater& size_crater, std::int64_t& budget) {
  while (!done() && budget > 0) {
    const bool sized = state_.stage != Stage::size;
    if (!sized) budget -= tile_posts;
    if (Status status =
            sized ? work_on(ground, state_.tiles[state_.next], budget) : size(ground, size_crater);
        !status) {
      if (!status.is(ErrorCode::pending)) state_ = {Stage::done};
      return status;
    }
    if (!sized || ++state_.next == state_.tiles.size()) next_stage(ground);
  }
  return {};
}

Status Excavation::size(Ground& ground, const SizeCrater& size_crater) {
  const Grid& grid = ground.grid();
  const PostIndex centre = nearest_post(grid, plan_->centre());
  if (Status status = ground.prepare(tile_of(centre)); !status) return status;
  Tile& tile = *ground.find(tile_of(centre));
  if (std::isnan(tile.base[slot_of(centre)])) {
    return fail(ErrorCode::no_ground, {"an explosion or earthwork at ", plan_->centre(),
                                       " m east and north is over a void, or outside the terrain"});
  }
  state_.centre = state_.resumed ? state_.resumed->centre : tile.posts[slot_of(centre)];
  const Result<Rectangle> area =
      plan_->size(ground, {state_.centre, tile.profile(slot_of(centre)), ground.soils()}, size_crater);
  if (!area) return area.status();
  const Vec2 size = area->extent.max - area->extent.min;
  if (size.x <= 0) return {};
  const double margin = tile_side * grid.spacing;
  if ((size.x + margin) * (size.y + margin) / square(grid.spacing) > max_posts ||
      std::max(size.x, size.y) / grid.spacing > 20'000) {
    return fail(ErrorCode::limit_exceeded,
                {"a crater or earthwork of ", size.x, " by ", size.y, " m would cover over ", max_posts,
                 " posts, or be over 20000 long; raise grid.spacing"});
  }
  state_.area = *area;
  state_.surveyed.push_back(ground.pin(tile));
  for_each_tile(posts_under(grid, *area), [&](TileIndex index) {
    if (near(grid, index, *area, area->extent)) state_.tiles.push_back(index);
  });
  return {};
}

void Excavation::next_stage(Ground& ground) {
  State& state = state_;
  if (state.stage == Stage::survey && state.resumed) return skip_to(*std::exchange(state.resumed, {}));
  if (state.stage == Stage::heap) {
    // Soil is left only if the base was replaced meanwhile, or the ground is at its highest. It falls back.
    const PostIndex centre = nearest_post(ground.grid(), plan_->centre());
    heap_post(ground, {ground.find(tile_of(centre)), slot_of(centre), centre}, state.spoil, state.spoil.mass);
  }
  state.stage = static_cast<Stage>(static_cast<int>(state.stage) + 1);
  state.next = 0;
  // With nowhere to lay the soil, none is dug; but a blast still presses the snow.
  if (state.stage == Stage::dig && state.total_weight <= 0) {
    state.stage = Stage::heap;
    state.total_weight = 1;
    if (!ground.snow().lies()) state.tiles.clear();
  }
  if (state.tiles.empty()) state = {Stage::done};
  if (state.stage == Stage::fill && !plan_->fills()) state.stage = Stage::heap;
  if (state.stage == Stage::heap) state.dealer.emplace(state.spoil.mass, state.total_weight);
}

Status Excavation::work_on(Ground& ground, TileIndex index, std::int64_t& budget) {
  const bool in_pit = state_.stage == Stage::dig || state_.stage == Stage::fill;
  const Box2 part = in_pit ? plan_->pit() : state_.area.extent;
  budget -= 1;
  if (!near(ground.grid(), index, state_.area, part)) return {};
  // Sampling a tile's base costs about as much as working on its posts. It counts even if that is done
  // already, so that a restored snapshot repeats its steps.
  budget -= state_.stage == Stage::survey ? 2 * tile_posts : tile_posts;
  if (state_.stage == Stage::survey) {
    if (Status status = ground.prepare(index); !status) {
      if (status.is(ErrorCode::pending)) ask_ahead(ground, std::span(state_.tiles).subspan(state_.next + 1));
      return status;
    }
    state_.surveyed.push_back(ground.pin(*ground.find(index)));
    if (state_.resumed) return {};
  }
  Tile* tile = ground.find(index);
  for_each_post(posts_of(index), [&](PostIndex post) {
    const Site site{tile, slot_of(post), post};
    const Vec2 at =
        state_.area.to_local(place_of(ground.grid(), post) - state_.area.origin) + Vec2{hair, hair};
    if (!overlap(part, {at, at}) || std::isnan(site.base())) return;
    const std::int32_t before = site.post().height;
    work_on(ground, site, at);
    if (tile->snow && state_.stage != Stage::survey)
      disturb_snow(ground, site, at, std::abs(site.post().height - before));
  });
  return {};
}

void Excavation::disturb_snow(Ground& ground, const Site& site, Vec2 at, std::int32_t soil_moved) const {
  SnowColumn snow = site.tile->snow_column(site.slot);
  const auto [tnt, distance] = state_.stage == Stage::heap ? plan_->charge(at) : std::pair(0.0, 0.0);
  if (const double pressure = blast_pressure(tnt, distance); pressure > 0)
    snow.press(snow_depth_at(snow.mass(), packed_density(pressure)));
  // Soil cannot lie on snow, so the snow goes where soil is dug or falls thickly, and is not seen again.
  constexpr double buried_by = 0.03 / height_unit;
  const bool bared = state_.stage == Stage::dig ? soil_moved > 0 : plan_->bares(at);
  const double share = bared ? 1 : std::min(square(soil_moved / buried_by), 1.0);
  snow.cut(snow.depth() * (1 - share));
  if (distance < blast_range_on_ice(tnt) && std::isfinite(snow.fall().ice_load)) snow.break_ice();
  ground.write(*site.tile, site.slot, snow.post());
}

void Excavation::work_on(Ground& ground, const Site& site, Vec2 at) {
  Spoil& spoil = state_.spoil;
  if (state_.stage == Stage::survey) {
    plan_->survey(site, at);
    state_.total_weight += plan_->weight(at);
  } else if (state_.stage == Stage::heap) {
    heap_post(ground, site, spoil, state_.dealer->share(plan_->weight(at)));
  } else if (const double depth = plan_->depth(site, at) / height_unit; state_.stage == Stage::fill) {
    heap_post(ground, site, spoil, rounded(-depth / ground.soils().loose_height(spoil.material)));
  } else if (depth >= 1) {
    Column column = ground.column(*site.tile, site.slot);
    const double most = plan_->breaks_rock() ? max_post_height : column.soft_depth();
    spoil.add(column.dig(static_cast<std::int32_t>(rounded(std::min(depth, most)))));
    ground.write(*site.tile, site.slot, column.post());
  }
}

}  // namespace dtc
