#include "services/ground/ground.hpp"

namespace dtc {

Ground::Ground(const Grid& grid, SoilTable soils, const SoilProfile& usual, std::size_t reserved_memory)
    : grid_(grid),
      cell_tiles_(grid.cell_posts / tile_side),
      soils_(std::move(soils)),
      base_(grid, soils_, usual),
      reserve_(std::max<std::size_t>(reserved_memory, 1024)),
      upstream_(reserve_.data(), reserve_.size()),
      pool_({.max_blocks_per_chunk = 16, .largest_required_pool_block = 32U << 10U}, &upstream_),
      sampled_profiles_(tile_posts) {}

const Tile* Ground::find(TileIndex index) const {
  const CellIndex at{floor_div(index.x, cell_tiles_), floor_div(index.y, cell_tiles_)};
  const auto cell = cells_.find(at);
  if (cell == cells_.end()) return nullptr;
  return cell->second[(index.y - at.y * cell_tiles_) * cell_tiles_ + index.x - at.x * cell_tiles_];
}

Tile& Ground::touch(TileIndex index) {
  if (Tile* tile = find(index)) return *tile;
  Tile* tile = &tiles_.emplace_back(index, &pool_);
  const CellIndex at{floor_div(index.x, cell_tiles_), floor_div(index.y, cell_tiles_)};
  const std::scoped_lock lock(mutex_);
  Cell& cell = cells_.try_emplace(at, cell_tiles_ * cell_tiles_).first->second;
  return *(cell[(index.y - at.y * cell_tiles_) * cell_tiles_ + index.x - at.x * cell_tiles_] = tile);
}

bool Ground::ready(TileIndex index) const {
  const Tile* tile = find(index);
  return tile != nullptr && tile->base_version == base_.version();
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
  if (Status status = base_.profiles(places, sampled_profiles_); !status) return status;

  Tile& tile = touch(index);
  tile.base = heights;
  tile.profiles.clear();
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

Status Ground::prepare(const PostBox& posts) {
  Status outcome;
  for_each_tile(posts, [&](TileIndex index) {
    // After a pending tile the rest are asked for too, so that the host can load them all at once.
    if (!outcome && !outcome.is(ErrorCode::pending)) return;
    if (Status status = prepare(index); !status) outcome = std::move(status);
  });
  return outcome;
}

void Ground::begin_writing(Tile& tile) {
  written_.push_back(&tile);
  for (const std::weak_ptr<Backup>& each : backups_) {
    if (const std::shared_ptr<Backup> backup = each.lock()) backup->try_emplace(tile.index, tile.posts);
  }
}

std::shared_ptr<const Ground::Backup> Ground::start_backup() {
  std::erase_if(backups_, [](const std::weak_ptr<Backup>& backup) { return backup.expired(); });
  auto backup = std::make_shared<Backup>();
  backups_.push_back(backup);
  return backup;
}

void Ground::restore(const Backup& backup) {
  for (const auto& [index, posts] : backup) {
    Tile& tile = *find(index);
    for (std::int32_t slot = 0; slot < tile_posts; ++slot) write(tile, slot, posts[slot]);
  }
}

Status Ground::stamped_posts(TileIndex index, std::vector<StampedPost>& posts) const {
  const Tile* tile = find(index);
  for (std::int32_t slot = 0; tile && tile->stamps && slot < tile_posts; ++slot) {
    if (const Stamp& stamp = (*tile->stamps)[slot]; stamp != Stamp{})
      posts.push_back({post_of(index, slot), tile->posts[slot], stamp});
  }
  return {};
}

void Ground::clear() {
  showings_.clear();
  for (Tile& tile : tiles_) {
    for (std::int32_t slot = 0; slot < tile_posts; ++slot) {
      merge(tile, slot, {});
      if (delayed_ && tile.published[slot] != Post{}) show(tile, slot, {});
    }
    tile.stamps.reset();
    tile.written_locally = {};
    tile.unshown = 0;
  }
}

void Ground::publish_showings() {
  for (Tile* tile : written_) {
    tile->written = {};
    changes_.push_back({tile, {}, std::exchange(tile->written_locally, {})});
  }
  written_.clear();
  const std::scoped_lock lock(mutex_);
  for (const auto& [tile, slot, post] : showings_) {
    if (tile->published[slot] == post) continue;
    if (changes_.empty() || changes_.back().tile != tile) changes_.push_back({tile});
    TileChange& change = changes_.back();
    change.box = joined(change.box, {post_of(tile->index, slot), post_of(tile->index, slot)});
    change.moved = std::max(change.moved, std::abs(post.height - tile->published[slot].height));
    tile->peak = std::max(tile->peak, std::abs(post.height));
    tile->changed = joined(tile->changed, change.box);
    tile->published[slot] = post;
  }
  showings_.clear();
}

std::span<const TileChange> Ground::publish() {
  changes_.clear();
  if (delayed_) {
    publish_showings();
    return changes_;
  }
  for (Tile* tile : written_) {
    const PostBox box = tile->written.bounds(tile->index);
    changes_.push_back({tile, box, std::exchange(tile->written_locally, {})});
  }
  if (written_.empty()) return {};
  const std::scoped_lock lock(mutex_);
  for (std::size_t i = 0; i < written_.size(); ++i) {
    Tile& tile = *written_[i];
    std::int32_t moved = 0;
    std::int32_t peak = tile.peak;
    std::exchange(tile.written, {}).for_each([&](std::int32_t slot) {
      moved = std::max(moved, std::abs(tile.posts[slot].height - tile.published[slot].height));
      peak = std::max(peak, std::abs(tile.posts[slot].height));
      tile.published[slot] = tile.posts[slot];
    });
    changes_[i].moved = moved;
    tile.peak = peak;
    tile.changed = joined(tile.changed, changes_[i].box);
  }
  written_.clear();
  return changes_;
}

std::vector<CellIndex> Ground::cells_in(const PostBox& posts) const {
  std::vector<CellIndex> found;
  if (empty(posts)) return found;
  const CellIndex low = cell_of(grid_, posts.min);
  const CellIndex high = cell_of(grid_, posts.max);
  {
    const std::scoped_lock lock(mutex_);
    if (std::int64_t{high.x - low.x + 1} * (high.y - low.y + 1) <= std::ssize(cells_)) {
      for_each_index(low, high, [&](CellIndex cell) {
        if (cells_.contains(cell)) found.push_back(cell);
      });
    } else {
      for (const auto& cell : cells_) {
        if (!empty(common(posts, posts_of(grid_, cell.first)))) found.push_back(cell.first);
      }
    }
  }
  std::ranges::sort(found);
  return found;
}

void Ground::read(const PostBox& posts, const std::function<void(const PostBox&, const Tile&)>& visit) const {
  const PostBox inside = common(posts, padded(whole_world, tile_side));
  for (const CellIndex cell : cells_in(inside)) {
    for_each_tile(common(inside, posts_of(grid_, cell)), [&](TileIndex index) {
      const std::scoped_lock lock(mutex_);
      const Tile* tile = find(index);
      if (!tile) return;
      if (const PostBox part = common(inside, tile->changed); !empty(part)) visit(part, *tile);
    });
  }
}

std::vector<PostBox> Ground::changed_posts(const PostBox& posts) const {
  std::vector<PostBox> boxes;
  read(posts, [&](const PostBox& part, const Tile& /*tile*/) { boxes.push_back(part); });
  return boxes;
}

}  // namespace dtc
