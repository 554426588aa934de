#include "services/modification/blast.hpp"

#include "services/modification/crater.hpp"

namespace dtc {
namespace {

/// The most posts under one crater and its ejecta: about 700 MB of tiles.
constexpr double max_crater_posts = 16e6;

/// Sampling a tile's base costs about as much as working on its posts.
constexpr std::int64_t survey_cost = std::int64_t{2} * tile_posts;

/// The mean over the depth of the crater that the top soil alone would give.
double efficiency_of(const Column& column, const SoilTable& soils, const Explosion& explosion) {
  constexpr int samples = 8;
  const double depth =
      std::max(crater_for(explosion, soils[column.soil()].crater_efficiency).depth, -explosion.height);
  double sum = 0;
  for (int i = 0; i < samples; ++i)
    sum += soils[column.soil(std::max(depth, 0.0) * (i + 0.5) / samples)].crater_efficiency;
  return sum / samples;
}

}  // namespace

Status Blast::advance(Ground& ground, const SizeCrater& size_crater, std::int64_t& budget) {
  while (!done() && budget > 0) {
    budget -= stage_ <= Stage::survey ? survey_cost : tile_posts;
    Status status = stage_ == Stage::size ? size(ground, size_crater) : work_on_next_tile(ground);
    if (status) continue;
    if (!status.is(ErrorCode::pending)) stage_ = Stage::done;
    return status;
  }
  return {};
}

Status Blast::size(Ground& ground, const SizeCrater& size_crater) {
  const Grid& grid = ground.grid();
  const PostIndex centre = nearest_post(grid, explosion_.at);
  if (Status status = ground.prepare(tile_of(centre)); !status) return status;
  const Tile& tile = *ground.find(tile_of(centre));
  if (std::isnan(tile.base[slot_of(centre)])) {
    return fail(ErrorCode::no_ground,
                {"an explosion at ", explosion_.at, " is over a void, or outside the terrain"});
  }
  const Column column = ground.column(tile, slot_of(centre));
  centre_change_ = column.post().height;
  crater_ = crater_for(explosion_, efficiency_of(column, ground.soils(), explosion_));
  if (Status status = size_crater(explosion_, ground.soils()[column.soil()], crater_); !status) return status;
  const Status valid = first_failure(
      {check_range("radius", crater_.radius, 0, 1e4), check_range("depth", crater_.depth, 0, 500)});
  if (!valid)
    return fail(ErrorCode::command_failed, {"the 'size crater' command: its ", valid.error().message});
  if (square(2 * ejecta_reach * crater_.radius / grid.spacing) > max_crater_posts) {
    return fail(ErrorCode::limit_exceeded, {"a crater of radius ", crater_.radius, " m would cover over ",
                                            max_crater_posts, " posts; raise grid.spacing"});
  }
  begin(crater_.radius < grid.spacing / 2 ? Stage::done : Stage::survey, grid);
  return {};
}

void Blast::begin(Stage stage, const Grid& grid) {
  // With nowhere to lay the soil, none is dug.
  stage_ = stage == Stage::dig && total_weight_ <= 0 ? Stage::done : stage;
  posts_ =
      posts_around(grid, around(explosion_.at, crater_.radius * (stage == Stage::dig ? 1 : ejecta_reach)));
  next_ = tile_of(posts_.min);
  if (stage == Stage::heap) dealer_.emplace(spoil_.mass, total_weight_);
}

void Blast::dig(Ground& ground, const Site& site, Vec2 place) {
  const double t = dot(place, place);
  if (t >= 1) return;
  // The bowl is smooth at its centre, and meets the ground as it was at its rim.
  const double depth = (1 - t) * (crater_.depth / height_unit + site.post().height - centre_change_);
  if (depth < 1) return;
  Column column = ground.column(*site.tile, site.slot);
  spoil_.add(column.dig(static_cast<std::int32_t>(rounded(depth))));
  ground.write(*site.tile, site.slot, column.post());
}

Status Blast::work_on_next_tile(Ground& ground) {
  if (stage_ == Stage::survey) {
    if (Status status = ground.prepare(next_); !status) return status;
  }
  Tile* tile = ground.find(next_);
  const double seed = std::fmod(crater_.radius * 97, 1.0);
  for_each_post(common(posts_, posts_of(next_)), [&](PostIndex index) {
    const Site site{tile, slot_of(index), index};
    if (std::isnan(site.base())) return;
    const Vec2 place = (place_of(ground.grid(), index) - explosion_.at) * (1 / crater_.radius);
    if (stage_ == Stage::survey) {
      total_weight_ += ejecta_weight(place, seed);
    } else if (stage_ == Stage::dig) {
      dig(ground, site, place);
    } else {
      heap_post(ground, site, spoil_, dealer_->share(ejecta_weight(place, seed)));
    }
  });

  if (++next_.x > tile_of(posts_.max).x) next_ = {tile_of(posts_.min).x, next_.y + 1};
  if (next_.y <= tile_of(posts_.max).y) return {};
  if (stage_ == Stage::heap) {
    // Soil is left only if the base was replaced meanwhile, or the ground is at its highest. It falls back.
    const PostIndex centre = nearest_post(ground.grid(), explosion_.at);
    heap_post(ground, {ground.find(tile_of(centre)), slot_of(centre), centre}, spoil_, spoil_.mass);
  }
  begin(static_cast<Stage>(static_cast<int>(stage_) + 1), ground.grid());
  return {};
}

}  // namespace dtc
