#include "services/visualization/mailbox.hpp"

namespace dtc {
namespace {

/// Four boxes, some of them empty, that cover `a` without `b`.
std::array<PostBox, 4> difference(const PostBox& a, const PostBox& b) {
  const PostBox both = common(a, b);
  if (empty(both)) return {a};
  return {PostBox{a.min, {a.max.x, both.min.y - 1}}, PostBox{{a.min.x, both.max.y + 1}, a.max},
          PostBox{{a.min.x, both.min.y}, {both.min.x - 1, both.max.y}},
          PostBox{{both.max.x + 1, both.min.y}, {a.max.x, both.max.y}}};
}

}  // namespace

void Mail::add(const ChangedPosts& posts) {
  idle = false;
  const auto filed = std::ranges::find(changed, tile_of(posts.box.min),
                                       [](const ChangedPosts& each) { return tile_of(each.box.min); });
  if (filed == changed.end()) {
    changed.push_back(posts);
    return;
  }
  filed->box = joined(filed->box, posts.box);
  filed->peak = std::max(filed->peak, posts.peak);
  filed->moved = std::min(filed->moved + posts.moved, 2 * max_post_height);
}

void Mail::add(Mail later) {
  if (changed.empty()) changed.swap(later.changed);
  for (const ChangedPosts& posts : later.changed) add(posts);
  idle = later.idle;
}

void Mailbox::set_region(const Box2& region) {
  const std::scoped_lock lock(mutex_);
  region_ = region;
}

void Mailbox::set_idle_time(double seconds) {
  const std::scoped_lock lock(mutex_);
  idle_time_ = seconds;
}

Mail& Mailbox::raise(CellIndex cell, std::vector<CellIndex>& raised) {
  const auto [flag, was_down] = flags_.try_emplace(cell);
  if (was_down) raised.push_back(cell);
  return flag->second;
}

void Mailbox::file(const ChangedPosts& posts, std::vector<CellIndex>& raised) {
  if (empty(posts.box)) return;
  const CellIndex cell = cell_of(ground_.grid(), posts.box.min);
  raise(cell, raised).add(posts);
  if (idle_time_ < infinity && last_change_.insert_or_assign(cell, now_).second) watched_.emplace(now_, cell);
}

void Mailbox::offer(const ChangedPosts& posts, std::vector<CellIndex>& raised) {
  if (!horizon_ || empty(posts.box)) return file(posts, raised);
  const CellIndex cell = cell_of(ground_.grid(), posts.box.min);
  const Horizon::Showing showing = horizon_->note(cell, posts.peak);
  if (showing == Horizon::Showing::shown) file(posts, raised);
  if (showing == Horizon::Showing::revealed) revealed_.push_back(cell);
}

void Mailbox::refile(CellIndex cell, std::vector<CellIndex>& raised) {
  ground_.outline(posts_of(ground_.grid(), cell),
                  [&](const PostBox& part, std::int32_t peak) { file({part, peak, peak}, raised); });
}

void Mailbox::refile(const PostBox& posts, std::vector<CellIndex>& raised) {
  ground_.outline(posts, [&](const PostBox& part, std::int32_t peak) { offer({part, peak, peak}, raised); });
  if (!wintered_) return;
  for_each_cell(ground_.grid(), common(posts, watch_.blanket),
                [&](CellIndex cell) { raise(cell, raised).snow = true; });
}

void Mailbox::follow(const PostBox& posts, std::vector<CellIndex>& raised) {
  if (posts == followed_) return;
  for (const PostBox& strip : difference(posts, followed_)) refile(strip, raised);
  if (horizon_) {
    for (const CellIndex cell : horizon_->keep(posts)) refile(cell, raised);
  } else {
    for (const PostBox& strip : difference(followed_, posts)) refile(strip, raised);
  }
  followed_ = posts;
}

void Mailbox::raise_idle(std::vector<CellIndex>& raised) {
  while (!watched_.empty() && now_ - watched_.begin()->first > idle_time_) {
    auto watch = watched_.extract(watched_.begin());
    const CellIndex cell = watch.mapped();
    watch.key() = last_change_.at(cell);
    if (now_ - watch.key() > idle_time_) {
      last_change_.erase(cell);
      if (contains(followed_, posts_of(ground_.grid(), cell))) raise(cell, raised).idle = true;
    } else {
      watched_.insert(std::move(watch));
    }
  }
}

void Mailbox::post(std::span<const TileChange> changes, const Box2& snow, double now,
                   std::vector<CellIndex>& raised) {
  const std::scoped_lock lock(mutex_);
  now_ = now;
  if (watch_.on) {
    const PostBox cells = cells_touching(ground_.grid(), padded(snow, watch_.margin));
    wintered_ = wintered_ || !empty(cells) || ground_.snow().lies();
    snow_ = joined(snow_, cells);
    refile(common(cells, followed_), raised);
  }
  if (region_) follow(cells_touching(ground_.grid(), *std::exchange(region_, std::nullopt)), raised);
  for (const TileChange& change : changes)
    offer({common(change.box, followed_), change.moved, change.peak}, raised);
  for (const CellIndex cell : std::exchange(revealed_, {})) refile(cell, raised);
  raise_idle(raised);
}

Mailbox::Collection Mailbox::collect(const Sight& sight) {
  const std::scoped_lock lock(mutex_);
  const Horizon::Turns turns = horizon_ ? horizon_->look(sight) : Horizon::Turns{};
  std::vector<CellIndex> raised;
  for (const CellIndex cell : turns.revealed) refile(cell, raised);
  for (const CellIndex cell : turns.hidden) {
    refile(cell, raised);
    raise(cell, raised).hidden = true;
  }
  return {followed_, std::exchange(flags_, {}), now_, std::exchange(snow_, {}),
          horizon_ ? horizon_->peak() : 0};
}

}  // namespace dtc
