#include "services/ground/ground.hpp"

#include "services/base/warming.hpp"
#include "services/ground/under_ice.hpp"

namespace dtc {
namespace {

/// Height units that what shows at a post may have moved. Snow that was disturbed at another time may have
/// been filled in since.
std::int32_t move_between(const Post& a, const Post& b) {
  const std::int32_t snow = a.snow_time == b.snow_time ? std::abs(a.snow_height - b.snow_height)
                                                       : std::abs(a.snow_height) + std::abs(b.snow_height);
  return std::abs(a.height - b.height) + heights_per_snow_unit * snow;
}

/// m by which a post moves the base from the top of the ice: down to the bed, or up over a hollow in that.
double ice_shift(const Post& post, const Fall& fall, std::uint32_t turnover) {
  return is_hole(post, fall, turnover) ? -fall.water : hollow_under_ice(post, fall, turnover) * height_unit;
}

void lay_snow(Tile& tile, const SnowField& field, std::span<const SnowLayer> layers) {
  if (!field.supply) return tile.snow.reset();
  if (!tile.snow) tile.snow = std::make_unique<TileSnow>();
  tile.snow->turnover = field.turnover;
  tile.snow->always_crawl = field.always_crawl;
  for (std::int32_t slot = 0; slot < tile_posts; ++slot) {
    const Fall& fall = tile.snow->falls[slot] = Fall::of(layers[slot]);
    if (fall.ice_load > 0)
      tile.base[slot] += layers[slot].ice_rise + ice_shift(tile.posts[slot], fall, field.turnover);
  }
}

}  // namespace

Ground::Ground(const Grid& grid, SoilTable soils, const SoilProfile& usual, std::size_t reserved_memory)
    : grid_(grid),
      soils_(std::move(soils)),
      base_(grid, soils_, usual),
      memory_(reserved_memory),
      sampled_profiles_(tile_posts) {}

const Tile* Ground::find(TileIndex index) const {
  const TileHead* head = tiles_.find(index);
  return head && head->form == TileHead::Form::open ? static_cast<const Tile*>(head) : nullptr;
}

bool Ground::ready(TileIndex index) const {
  const Tile* tile = find(index);
  return tile != nullptr && tile->base_version == base_.version();
}

bool Ground::expect(TileIndex index, double time) {
  Tile* tile = find(index);
  if (!tile || tile->base_version != base_.version()) return false;
  tile->expected_until = tiles_.now() + 2 * time;  // What comes may slow down.
  return true;
}

Status Ground::prepare(TileIndex index) {
  if (ready(index)) return {};
  const std::uint32_t version = base_.version();
  if (const Tile* known = find(index); !known || known->base_version < base_.shape_version()) {
    if (Status status = sample_base(index); !status) return status;
  }
  const Result<Condition> condition =
      base_.condition(place_of(grid_, post_of(index, tile_posts / 2 + tile_side / 2)));
  if (!condition) return condition.status();
  Tile& tile = *find(index);
  tile.condition = *condition;
  tile.base_version = version;
  return {};
}

Status Ground::sample_base(TileIndex index) {
  std::array<Vec2, tile_posts> places;
  for (std::int32_t slot = 0; slot < tile_posts; ++slot) places[slot] = place_of(grid_, post_of(index, slot));
  std::array<double, tile_posts> heights{};
  if (Status status = base_.heights(places, heights); !status) return status;
  const SoilProfile* only = base_.only_profile();
  if (Status status = only ? Status{} : base_.profiles(places, sampled_profiles_); !status) return status;
  const SnowField snow = snow_.lies() ? snow_.field() : SnowField{};
  if (snow.supply) sampled_snow_.resize(tile_posts);
  if (Status status = snow.supply ? snow.layers(places, sampled_snow_) : Status{}; !status) return status;

  const Result<Tile*> opened = open(index);
  if (!opened) {
    store_failure_ = opened.status();
    return pending();
  }
  Tile& tile = **opened;
  tile.base = heights;
  lay_snow(tile, snow, sampled_snow_);
  tile.profiles.clear();
  if (only) {
    tile.profiles.push_back(*only);
    tile.profile_index = {};
    return {};
  }
  for (std::int32_t slot = 0; slot < tile_posts; ++slot) {
    const SoilProfile& profile = sampled_profiles_[slot];
    const auto same = [&](const SoilProfile& other) {
      return std::ranges::equal(std::span(profile.strata).first(profile.count),
                                std::span(other.strata).first(other.count));
    };
    if (tile.profiles.empty() || !same(tile.profiles.back())) tile.profiles.push_back(profile);
    tile.profile_index[slot] = static_cast<std::uint8_t>(tile.profiles.size() - 1);
  }
  return {};
}

Status Ground::prepare(const PostBox& posts, const PostBox& prepared) {
  Status outcome;
  for_each_tile(posts, [&](TileIndex index) {
    // After a pending tile the rest are asked for too, so that the host can load them all at once.
    if ((!outcome && !outcome.is(ErrorCode::pending)) || contains(prepared, post_of(index, 0))) return;
    if (Status status = prepare(index); !status) outcome = std::move(status);
  });
  return outcome;
}

void Ground::follow_ice(Tile& tile, std::int32_t slot, const Post& post) {
  const Fall& fall = tile.snow->falls[slot];
  if (fall.ice_load == 0) return;
  const std::uint32_t turnover = tile.snow->turnover;
  tile.base[slot] += ice_shift(post, fall, turnover) - ice_shift(tile.posts[slot], fall, turnover);
}

bool Ground::start_sharing() {
  std::erase_if(backups_, [](const std::weak_ptr<Backup>& backup) { return backup.expired(); });
  return shared_ = backups_.empty();
}

void Ground::list(Tile& tile) {
  if (tile.listed) return;
  written_.push_back(&tile);
  if (!backups_.empty()) back_up(tile);
  tile.listed = tile.ever_written = true;
  tile.code.clear();
}

void Ground::back_up(const TileHead& tile) {
  for (const std::weak_ptr<Backup>& each : backups_) {
    const std::shared_ptr<Backup> backup = each.lock();
    if (backup && !backup->contains(tile.index)) backup->emplace(tile.index, tiles_.code(tile));
  }
}

std::shared_ptr<const Ground::Backup> Ground::start_backup() {
  std::erase_if(backups_, [](const std::weak_ptr<Backup>& backup) { return backup.expired(); });
  auto backup = std::make_shared<Backup>();
  backups_.push_back(backup);
  return backup;
}

Status Ground::restore(const Backup& backup) {
  for (const auto& [index, code] : backup) {
    if (!code)
      return fail(code.error().code, {"a reset has lost the snapshot's ground: ", code.error().message});
    if (const Result<Tile*> tile = open(index); !tile) return tile.status();
  }
  for (const auto& [index, code] : backup) {
    TilePosts posts{};
    for (const StampedPost& post : Tiles::decode(index, *code)) posts[slot_of(post.index)] = post.post;
    Tile& tile = *find(index);
    for (std::int32_t slot = 0; slot < tile_posts; ++slot) write(tile, slot, posts[slot]);
  }
  return {};
}

Status Ground::stamped_posts(TileIndex index, std::vector<StampedPost>& posts, const PostMask& wanted) const {
  const TileHead* head = tiles_.find(index);
  return head ? tiles_.stamped_posts(*head, wanted, posts) : Status{};
}

Result<Tiles::Code> Ground::stamped_code(TileIndex index) const {
  const TileHead* head = tiles_.find(index);
  return head ? tiles_.stamped_code(*head) : Tiles::Code{};
}

void Ground::clear() {
  showings_.clear();
  tiles_.clear_closed([&](const TileHead& tile) {
    back_up(tile);
    cleared_.push_back({nullptr, tile.changed, {}, tile.peak, tile.peak});
  });
  for (Tile& tile : tiles_.all_open()) {
    for (std::int32_t slot = 0; slot < tile_posts; ++slot) {
      merge(tile, slot, {});
      if (delayed_ && tile.published[slot] != Post{}) show(tile, slot, {});
    }
    tile.stamps.reset();
    tile.code.clear();
    tile.saved = false;
    tile.written_locally = tile.unstamped = {};
    tile.awaits_saving = false;
    tile.unshown = 0;
  }
}

void Ground::publish_showings() {
  for (Tile* tile : written_) {
    tile->written = {};
    tile->listed = false;
    tile->ever_delayed = true;
    changes_.push_back({tile, {}, std::exchange(tile->written_locally, {})});
  }
  written_.clear();
  const Tiles::Lock lock = tiles_.lock();
  for (const auto& [tile, slot, post] : showings_) {
    if (tile->published[slot] == post) continue;
    if (changes_.empty() || changes_.back().tile != tile.get()) changes_.push_back({tile.get()});
    TileChange& change = changes_.back();
    change.box = joined(change.box, {post_of(tile->index, slot), post_of(tile->index, slot)});
    change.moved = std::max(change.moved, move_between(post, tile->published[slot]));
    change.peak = tile->peak = std::max(tile->peak, peak_of(post));
    tile->changed = joined(tile->changed, change.box);
    tile->published[slot] = post;
  }
  showings_.clear();
}

std::span<const TileChange> Ground::publish() {
  changes_.clear();
  if (delayed_) {
    publish_showings();
  } else if (!written_.empty()) {
    publish_written();
  }
  if (!cleared_.empty()) {
    changes_.insert(changes_.end(), cleared_.begin(), cleared_.end());
    cleared_ = std::vector<TileChange>();
  }
  return changes_;
}

void Ground::publish_written() {
  const auto warm_up = [&](std::size_t i, int stage) {
    const Tile& tile = *written_[i];
    if (stage == 0) return warm_head(tile);
    tile.written.for_each_row([&](std::int32_t slot, std::size_t count) {
      dtc::warm(&(stage == 1 ? tile.posts : tile.published)[slot], count);
    });
  };
  changes_.resize(written_.size());
  const Tiles::Lock lock = tiles_.lock();
  for_each_warmed(written_.size(), written_.size() > always_warm ? 3 : 0, warm_up, [&](std::size_t i) {
    Tile& tile = *written_[i];
    const PostBox box = tile.written.bounds(tile.index);
    std::int32_t moved = 0;
    std::int32_t peak = tile.peak;
    std::exchange(tile.written, {}).for_each([&](std::int32_t slot) {
      moved = std::max(moved, move_between(tile.posts[slot], tile.published[slot]));
      peak = std::max(peak, peak_of(tile.posts[slot]));
      tile.published[slot] = tile.posts[slot];
    });
    changes_[i] = {&tile, box, std::exchange(tile.written_locally, {}), moved, peak};
    tile.listed = false;
    tile.peak = peak;
    tile.changed = joined(tile.changed, box);
  });
  written_.clear();
}

}  // namespace dtc
