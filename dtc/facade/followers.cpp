#include "dtc/facade/followers.hpp"

#include <algorithm>
#include <utility>

#include "services/base/hash.hpp"
#include "services/base/vector_math.hpp"

namespace dtc {

Tidings Follower::take() {
  const std::scoped_lock lock(mutex_);
  for (const auto& [tile, part] : std::exchange(tiles_, {})) tidings_.posts.push_back(part);
  return std::exchange(tidings_, {});
}

std::shared_ptr<Follower> Followers::add() {
  auto follower = std::make_shared<Follower>();
  const std::scoped_lock lock(mutex_);
  followers_.push_back(follower);
  return follower;
}

bool Followers::empty() const {
  const std::scoped_lock lock(mutex_);
  return followers_.empty();
}

void Followers::for_each(const auto& visit) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(followers_, [&](const std::weak_ptr<Follower>& each) {
    const std::shared_ptr<Follower> follower = each.lock();
    if (!follower) return true;
    const std::scoped_lock own(follower->mutex_);
    visit(*follower);
    return false;
  });
}

void Followers::tell(std::span<const PostBox> posts) {
  for_each([&](Follower& follower) {
    for (const PostBox& part : posts) {
      // A tile is 16 posts across.
      auto& [min, max] =
          follower.tiles_.try_emplace(packed(part.min.x >> 4, part.min.y >> 4), part).first->second;
      min = {std::min(min.x, part.min.x), std::min(min.y, part.min.y)};
      max = {std::max(max.x, part.max.x), std::max(max.y, part.max.y)};
    }
  });
}

void Followers::tell(FeatureId id, const Box2& extent) {
  for_each([&](Follower& follower) { follower.tidings_.features[id] = extent; });
}

void Followers::tell_of_snow(const Box2& area) {
  for_each([&](Follower& follower) {
    follower.tidings_.snow = united(follower.tidings_.snow.value_or(nowhere), area);
  });
}

void Followers::tell_of_supplies() {
  for_each([](Follower& follower) { follower.tidings_.supplies = true; });
}

}  // namespace dtc
