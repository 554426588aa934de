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

PostBox cells_touching(const Grid& grid, const Box2& region) {
  if (region.min.x > region.max.x || region.min.y > region.max.y) return {};
  const auto cell = [&](Vec2 at) {
    return posts_of(grid,
                    cell_of(grid, {floor_index(at.x / grid.spacing), floor_index(at.y / grid.spacing)}));
  };
  return joined(cell(region.min), cell(region.max));
}

}  // namespace

void Mailbox::set_region(const Box2& region) {
  const std::scoped_lock lock(mutex_);
  region_ = region;
}

void Mailbox::file(const PostBox& posts, std::vector<CellIndex>& raised) {
  if (empty(posts)) return;
  const auto [flag, was_down] = flags_.try_emplace(cell_of(ground_.grid(), posts.min));
  if (was_down) raised.push_back(flag->first);
  std::vector<PostBox>& mail = flag->second.changed;
  const auto same_tile =
      std::ranges::find(mail, tile_of(posts.min), [](const PostBox& box) { return tile_of(box.min); });
  PostBox& filed = same_tile == mail.end() ? mail.emplace_back() : *same_tile;
  filed = joined(filed, posts);
}

void Mailbox::follow(const PostBox& posts, std::vector<CellIndex>& raised) {
  for (const auto& strips : {difference(posts, followed_), difference(followed_, posts)}) {
    for (const PostBox& strip : strips) {
      for (const PostBox& changed : ground_.changed_posts(strip)) file(changed, raised);
    }
  }
  followed_ = posts;
}

void Mailbox::post(std::span<const TileChange> changes, std::vector<CellIndex>& raised) {
  const std::scoped_lock lock(mutex_);
  if (region_) follow(cells_touching(ground_.grid(), *std::exchange(region_, std::nullopt)), raised);
  for (const TileChange& change : changes) file(common(change.box, followed_), raised);
}

Mailbox::Collection Mailbox::collect() {
  const std::scoped_lock lock(mutex_);
  return {followed_, std::exchange(flags_, {})};
}

void Mailbox::put_back(CellIndex cell, const Mail& mail) {
  std::vector<CellIndex> unannounced;
  const std::scoped_lock lock(mutex_);
  for (const PostBox& box : mail.changed) file(box, unannounced);
  flags_[cell].unfinished = mail.unfinished;
}

}  // namespace dtc
