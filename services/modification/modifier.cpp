#include "services/modification/modifier.hpp"

#include "services/base/warming.hpp"
#include "services/modification/pile.hpp"
#include "services/modification/winter_step.hpp"

namespace dtc {
namespace {

/// m above the ground up to which there may be snow, on ice over a lake's bed.
constexpr double winter_margin = 50;

}  // namespace

Status validate(const Pose& pose, ModifierId id) {
  const auto bad = [&](std::string_view what) {
    return fail(ErrorCode::invalid_argument,
                {"the pose of modifier ", id.index, ".", id.generation, ": its ", what});
  };
  // A comparison with NaN fails, so each of these also refuses that.
  const auto within = [](const Vec3& v, double limit) { return dot(v, v) <= limit * limit; };
  const Quaternion& q = pose.orientation;
  const double norm = q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z;
  if (!within(pose.position, 1e12)) return bad("position is NaN, or beyond 1e12 m");
  if (!(norm > 1e-12 && norm < 1e12)) return bad("orientation is NaN, zero or infinite");
  if (!within(pose.velocity, 1e5)) return bad("velocity is NaN, or over 100 km/s");
  if (!within(pose.angular_velocity, 1e6)) return bad("angular_velocity is NaN, or over 1e6 rad/s");
  if (!(pose.load >= 0 && pose.load <= 1e10)) return bad("load is NaN, negative, or over 1e10 N");
  if (!(std::abs(pose.belt_speed) <= 1e5)) return bad("belt_speed is NaN, or over 100 km/s");
  return {};
}

void Modifier::prepare(Ground& ground, const ModifierPose& given, bool keep_pose, double duration,
                       Reaction& reaction) {
  Step& step = state_.step;
  reaction.id = step.id;
  near_ground_ = false;
  state_.leeway = nowhere;
  status_ = given.active ? validate(given.pose, step.id) : Status{};
  if (!given.active || !status_) return;
  if (keep_pose && !posed_since_asked_) state_.pose = given.pose;
  const Vec3& position = reaction.position = given.pose.position;
  step.pose = given.pose;
  step.axes = basis_of(given.pose.orientation);
  step.moved = position - state_.last_position.value_or(position);
  step.duration = duration;
  if (step.coupling == Coupling::by_load) step.moved.z = 0;

  const double explained = 2 * length(given.pose.velocity) * duration + tool_->reach();
  if (!state_.last_position ||
      length(step.moved) > std::min(explained, max_tool_posts * ground.grid().spacing)) {
    tool_->lift();
    step.moved = {};
  }
  status_ = cover(ground, reaction);
}

Status Modifier::cover(Ground& ground, Reaction& reaction) {
  const Vec2 at = plan(state_.step.pose.position);
  const PostBox posts =
      posts_around(ground.grid(), padded(joined({at, at}, at - plan(state_.step.moved)), tool_->reach()));
  if (!contains(padded(whole_world, -4096), posts)) {
    reaction.contact = Contact::no_ground;
    return {};
  }
  // No tile is made for what only presses while it is over a void, or far above the ground.
  if (!tool_->loosens()) {
    const Result<double> height = ground_height(ground);
    if (!height) return height.status();
    if (std::isnan(*height)) reaction.contact = Contact::no_ground;
    const bool aloft = state_.step.coupling == Coupling::by_pose &&
                       state_.step.pose.position.z >
                           *height + 4 * tool_->reach() + (ground.snow().lies() ? winter_margin : 0);
    if (aloft || std::isnan(*height)) return {};
  }
  if (Status status = state_.window.cover(ground, posts); !status) return status;
  near_ground_ = true;
  return {};
}

Result<double> Modifier::ground_height(const Ground& ground) const {
  const PostIndex post = nearest_post(ground.grid(), plan(state_.step.pose.position));
  const Tile* tile = state_.window.holds(post) ? state_.window[post].tile : ground.find(tile_of(post));
  if (tile && tile->base_version >= ground.base().shape_version()) return tile->surface(slot_of(post));
  // At the post, so that the answer is the same whether or not its tile is packed.
  const Vec2 at = place_of(ground.grid(), post);
  double height = 0;
  if (Status status = ground.base().heights({&at, 1}, {&height, 1}); !status) return status.error();
  const Result<Post> change = tile ? tile->posts[slot_of(post)] : ground.published(post);
  if (!change) return change.error();
  return height + change->height * height_unit;
}

void Modifier::warm_pose() const {
  const auto* first = reinterpret_cast<const char*>(this);
  dtc::warm(first, reinterpret_cast<const char*>(&state_.last_position) - first);
}

void Modifier::warm(Half half, int stage) const {
  if (stage == 0) return dtc::warm(this);
  if (stage > 1) return tool_->warm(state_.window, half, stage - 2);
  dtc::warm(reinterpret_cast<const char*>(tool_.get()), 64);
  if (const std::span<const Pin> tiles = state_.window.tiles(); !tiles.empty())
    dtc::warm(tiles.data(), tiles.size());
}

void Modifier::warm_beyond(const Ground& ground, const PostBox& posts, int stage) const {
  for_each_tile(posts, [&](TileIndex tile) {
    if (!state_.window.holds(post_of(tile, 0))) ground.warm(tile, stage);
  });
}

void Modifier::warm_move(const Ground& ground, const Pose& pose, int stage) const {
  if (stage < stages_to_warm - 1) warm(Half::sense, stage);
  const Window& window = state_.window;
  if (stage < 2 || !finite(pose.position)) return;
  const PostIndex centre = nearest_post(ground.grid(), plan(pose.position));
  if (!window.holds(centre)) return;
  warm_beyond(ground, posts_around(ground.grid(), around(plan(pose.position), state_.reach)), stage - 2);
  if (stage > 2) return;
  const Site site = window[centre];
  for (const Pin& tile : window.tiles()) warm_head(*tile.get());
  dtc::warm(&site.post());
  dtc::warm(&site.tile->base[site.slot]);
}

void Modifier::sense(const Surroundings& surroundings, Reaction& reaction) {
  if (near_ground_) status_ = tool_->sense(surroundings, state_.window, state_.step, reaction);
  if (status_.is(ErrorCode::pending)) reaction.contact = Contact::pending;
}

void Modifier::for_each_loosened(const auto& visit) const {
  if (!tool_->loosens()) return;
  for (const Pin& tile : state_.window.tiles()) visit(tile->written_locally.bounds(tile->index));
}

void Modifier::act(Ground& ground, const Reaction& reaction, double prefetch_time, Aftermath& aftermath) {
  state_.reaction = reaction;
  state_.last_position.reset();
  if (!near_ground_ || !status_) return;
  tool_->act(ground, state_.window, state_.step);
  state_.last_position = state_.step.pose.position;
  const Vec2 at = plan(state_.step.pose.position);
  state_.reach = tool_->reach();
  const Box2 leeway =
      padded(area_of(ground.grid(), state_.window.posts()), -state_.reach - 1e-3 * ground.grid().spacing);
  if (contains(leeway, at)) state_.leeway = leeway;
  if (tool_->idled() || !std::isnan(state_.window[nearest_post(ground.grid(), at)].base()))
    state_.over_ground = at;
  for (const Pin& tile : tool_->idled() ? std::span<const Pin>{} : state_.window.tiles()) {
    if (!tile->listed && tile->written.any()) aftermath.written.push_back(tile.get());
  }
  for_each_loosened([&](const PostBox& posts) { aftermath.loosened.push_back(posts); });
  if (reaction.contact != Contact::touching) return;
  if (const std::optional<Rectangle> shield = tool_->shield()) aftermath.shields.push_back(*shield);
  if (const PostBox posts = ahead(ground.grid(), prefetch_time); !empty(posts))
    aftermath.ahead.emplace_back(this, posts);
}

void Modifier::load_ice(Ground& ground, double load) {
  if (state_.last_position)
    dtc::load_ice(ground, state_.window, plan(*state_.last_position), tool_->reach(), load);
}

void Modifier::follow() {
  tool_->lift();
  state_.last_position.reset();
  if (near_ground_ && status_) state_.last_position = state_.step.pose.position;
}

Status Modifier::release(Ground& ground, Slumping* slumping) {
  if (tool_->held() == 0 || !state_.over_ground) return {};
  const Vec2 at = *state_.over_ground;
  if (Status status = state_.window.cover(ground, posts_around(ground.grid(), around(at, tool_->reach())));
      !status)
    return status;
  state_.leeway = nowhere;
  Spoil spoil = tool_->release(ground, state_.window);
  Pile(0).pour(ground, state_.window, at, tool_->reach(), spoil);
  // If the place has become a void, the soil stays on its post, for when there is ground again.
  heap_post(ground, state_.window[nearest_post(ground.grid(), at)], spoil, spoil.mass);
  if (slumping) for_each_loosened([&](const PostBox& posts) { slumping->disturb(posts); });
  return {};
}

PostBox Modifier::ahead(const Grid& grid, double time) const {
  const Pose& pose = state_.step.pose;
  if (time == 0 || !state_.last_position || state_.reaction.contact != Contact::touching) return {};
  const Vec2 way = plan(pose.velocity) * time;
  const double most = max_tool_posts * grid.spacing;
  const Vec2 at = plan(pose.position) + way * (most / std::max(length(way), most));
  const PostBox posts = posts_around(grid, around(at, 1.25 * tool_->reach()));
  return contains(state_.prefetched, posts) ? PostBox{} : posts;
}

void Modifier::prefetch(Ground& ground, const PostBox& posts, double time, std::int64_t& budget) {
  if (empty(posts)) return;
  bool all = true;
  for_each_tile(posts, [&](TileIndex tile) {
    if (state_.window.holds(post_of(tile, 0)) || ground.expect(tile, time)) return;
    const bool made = budget > 0 && ground.prepare(tile) && ground.expect(tile, time);
    budget -= made ? 1 : 0;
    all = all && made;
  });
  if (all) state_.prefetched = joined(posts_of(tile_of(posts.min)), posts_of(tile_of(posts.max)));
}

}  // namespace dtc
