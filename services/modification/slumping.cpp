#include "services/modification/slumping.hpp"

#include "services/base/gravity.hpp"
#include "services/modification/spread.hpp"
#include "services/modification/terramechanics.hpp"

namespace dtc {
namespace {

struct Neighbour {
  std::int32_t x;
  std::int32_t y;
  double distance;  ///< In spacings.
  double nearness = 1 / distance;
};

/// With the knight's moves, a pile is round to 3 %; with eight neighbours it would be an octagon.
constexpr double knight = 2.2360679775;
constexpr double diagonal = std::numbers::sqrt2;
constexpr std::array<Neighbour, 16> neighbours{{{1, 0, 1},
                                                {-1, 0, 1},
                                                {0, 1, 1},
                                                {0, -1, 1},
                                                {1, 1, diagonal},
                                                {-1, -1, diagonal},
                                                {1, -1, diagonal},
                                                {-1, 1, diagonal},
                                                {2, 1, knight},
                                                {-2, -1, knight},
                                                {1, 2, knight},
                                                {-1, -2, knight},
                                                {2, -1, knight},
                                                {-2, 1, knight},
                                                {1, -2, knight},
                                                {-1, 2, knight}}};

/// A slope that is too steep by less than this factor stays, or slumping would never end.
constexpr double tolerance = 1.015;

/// What looking at one post costs, in the units of `posts_per_update`.
constexpr std::int64_t cost = 3;

/// The height up to which a cut stands at this steepness, by Culmann's plane wedge.
double critical_height(const Soil& soil, double drop, double run) {
  const double angle = std::atan2(drop, run);
  const double friction = radians(std::max(soil.friction_angle, soil.repose_angle));
  if (angle <= friction) return infinity;
  return 4 * soil.cohesion * std::sin(angle) * std::cos(friction) /
         (soil.density * gravity * (1 - std::cos(angle - friction)));
}

/// The drop from one post to another, for a bank. The undisturbed ground is known to stand, so however steep
/// it is, it counts as a little gentler than the angle of repose.
double bank_drop(const Site& top, const Site& foot, double repose_drop) {
  return std::min(top.base() - foot.base(), 0.75 * repose_drop) +
         (top.post().height - foot.post().height) * height_unit;
}

/// Whether the bank at a post fails towards a neighbour.
Result<bool> bank_fails(Ground& ground, const Site& site, const Neighbour& towards, const Soil& soil,
                        double repose) {
  for (std::int32_t steps = 1; steps <= 32; steps += (steps + 1) / 2) {
    const PostIndex index{site.index.x + towards.x * steps, site.index.y + towards.y * steps};
    if (Status status = ground.prepare(tile_of(index)); !status) return status.error();
    const Site foot{ground.find(tile_of(index)), slot_of(index), index};
    if (std::isnan(foot.base())) return false;
    const double run = towards.distance * steps * ground.grid().spacing;
    const double drop = bank_drop(site, foot, repose * run);
    if (drop <= repose * tolerance * run) return false;
    if (drop > critical_height(soil, drop, run)) return true;
  }
  return false;
}

bool inside(const Rectangle& rectangle, Vec2 place) {
  const Vec2 local = rectangle.to_local(place - rectangle.origin);
  return overlap(rectangle.extent, {local, local});
}

}  // namespace

void Slumping::enqueue(PostIndex post, PostMask& mask) {
  if (mask.test(slot_of(post))) return;
  mask.set(slot_of(post));
  queue_.push_back(post);
}

void Slumping::disturb(const PostBox& posts) {
  if (empty(posts)) return;
  const PostBox box = padded(posts, 1);
  for_each_tile(box, [&](TileIndex tile) {
    PostMask& queued = queued_[tile];
    for_each_post(common(box, posts_of(tile)), [&](PostIndex post) { enqueue(post, queued); });
  });
}

Status Slumping::advance(Ground& ground, std::span<const Rectangle> shields, std::int64_t budget) {
  std::unordered_multimap<TileIndex, const Rectangle*, IndexHash> by_tile;
  for (const Rectangle& shield : shields) {
    for_each_tile(posts_under(ground.grid(), shield),
                  [&](TileIndex tile) { by_tile.emplace(tile, &shield); });
  }
  const auto is_shielded = [&](PostIndex post) {
    if (by_tile.empty()) return false;
    const auto [first, last] = by_tile.equal_range(tile_of(post));
    return std::any_of(
        first, last, [&](const auto& entry) { return inside(*entry.second, place_of(ground.grid(), post)); });
  };
  std::erase_if(shielded_, [&](PostIndex post) {
    if (is_shielded(post)) return false;
    queue_.push_back(post);
    return true;
  });
  for (; budget > 0 && !queue_.empty(); budget -= cost) {
    const PostIndex post = queue_.front();
    queue_.pop_front();
    if (is_shielded(post)) {
      shielded_.push_back(post);
      continue;
    }
    Status status = window_.cover(ground, padded({post, post}, 2));
    if (status) {
      queued_[tile_of(post)].reset(slot_of(post));
      status = relax(ground, post);
      if (status) continue;
      queued_[tile_of(post)].set(slot_of(post));
    }
    queue_.push_back(post);
    return status.is(ErrorCode::pending) ? Status{} : status;
  }
  if (idle()) {
    queued_.clear();
    window_ = {};
  }
  return {};
}

Status Slumping::relax(Ground& ground, PostIndex index) {
  const Site site = window_[index];
  if (std::isnan(site.base())) return {};
  Column column = ground.column(*site.tile, site.slot);
  const bool loose = column.loose_height() > 1;
  const Soil& soil = ground.soils()[loose ? static_cast<SoilId>(column.post().material) : column.bank_soil()];
  if (!loose && (soil.hard || site.tile->condition.frost_depth > 0)) return {};

  const double spacing = ground.grid().spacing;
  const double surface = site.surface();
  std::array<double, neighbours.size()> slopes{};  // Down to each; NaN to a void.
  std::size_t steepest = 0;
  double steepness = 0;
  const bool interior = contains(padded(posts_of(site.tile->index), -2), index);
  const double per_spacing = 1 / spacing;
  for (std::size_t i = 0; i < neighbours.size(); ++i) {
    const Neighbour& other = neighbours[i];
    const double height = interior ? site.tile->surface(site.slot + other.y * tile_side + other.x)
                                   : window_[{index.x + other.x, index.y + other.y}].surface();
    slopes[i] = (surface - height) * other.nearness * per_spacing;
    if (slopes[i] > steepness) steepness = slopes[steepest = i];
  }
  const double repose = ground.soils().repose_slope(loose ? column.post().material : column.bank_soil());
  const Neighbour& towards = neighbours[steepest];
  if (steepness < repose * tolerance) return {};
  const PostIndex below{index.x + towards.x, index.y + towards.y};
  const double run = towards.distance * spacing;
  const double excess =
      (loose ? steepness * run : bank_drop(site, window_[below], repose * run)) - repose * run;
  if (excess < 4 * height_unit) return {};
  if (!loose) {
    const Result<bool> fails = bank_fails(ground, site, towards, soil, repose);
    if (!fails || !*fails) return fails.status();
  }

  // Half the excess brings the pair to rest. Soil from a bank swells, so less of that is needed.
  const auto depth = static_cast<std::int32_t>(
      std::min<double>(excess * (loose ? 0.5 : 0.45) / height_unit, max_post_height));
  Spoil spoil = column.dig(std::min(depth, loose ? column.loose_height() : column.soft_depth()));
  if (spoil.mass == 0 && column.post() == site.post()) return {};
  heap_post(ground, window_[below], spoil, spoil.mass);
  if (spoil.mass > 0) return {};  // The ground there can rise no further, and so took none.
  const double fallen = (site.post().height - column.post().height) * height_unit;
  ground.write(*site.tile, site.slot, column.post());

  enqueue(below);
  enqueue(index);
  for (std::size_t i = 0; i < neighbours.size(); ++i) {
    if (fallen * neighbours[i].nearness * per_spacing - slopes[i] > repose)
      enqueue({index.x + neighbours[i].x, index.y + neighbours[i].y});
  }
  return {};
}

}  // namespace dtc
