#include "adapters/ctdb/landmarks.hpp"

namespace dtc::ctdb {
namespace {

/// With its count of owners, its entry in the table, and its places in lists that have room to grow.
std::size_t bytes_of(const Landmark& landmark, std::size_t patches) {
  return sizeof landmark + landmark.footprint.bytes() + bytes_in(landmark.gaps) + 7 * sizeof(void*) +
         2 * block_overhead + 2 * patches * sizeof(void*);
}

void drop_repeats(Landmarks::List& list) {
  std::ranges::sort(list, {}, &Landmark::id);
  list.erase(std::unique(list.begin(), list.end()), list.end());
}

}  // namespace

Status Landmarks::put(Landmark landmark, const Allowance& allowance) {
  const auto found = all_.find(landmark.id);
  const std::shared_ptr<const Landmark> old = found == all_.end() ? nullptr : found->second;
  const std::vector<std::size_t> old_patches =
      old ? old->footprint.squares(patches_) : std::vector<std::size_t>();
  const std::vector<std::size_t> patches = landmark.footprint.squares(patches_);
  const std::size_t bytes = bytes_of(landmark, patches.size());
  const std::size_t freed = old ? bytes_of(*old, old_patches.size()) : 0;
  if (Status status =
          allowance.check("this feature", static_cast<double>(bytes) - static_cast<double>(freed));
      !status)
    return status;

  for (const std::size_t patch : patches) {
    List& list = lists_[patch];
    if (list.size() == list.capacity()) list.reserve(2 * list.size() + 1);
  }
  const auto fresh = std::make_shared<const Landmark>(std::move(landmark));
  all_[fresh->id] = fresh;
  // Nothing below can fail.
  for (const std::size_t patch : patches) lists_[patch].push_back(fresh.get());
  bytes_ += bytes;
  if (old) unlist(*old, old_patches);
  return {};
}

Status Landmarks::remove(std::uint64_t id) {
  const auto found = all_.find(id);
  if (found == all_.end()) return fail(ErrorCode::stale_id, {"the store has no feature ", id});
  unlist(*found->second, found->second->footprint.squares(patches_));
  all_.erase(found);
  return {};
}

void Landmarks::unlist(const Landmark& landmark, const std::vector<std::size_t>& patches) noexcept {
  for (const std::size_t patch : patches) {
    std::erase(lists_[patch], &landmark);
    if (lists_[patch].empty()) lists_[patch] = List();
  }
  bytes_ -= bytes_of(landmark, patches.size());
}

Landmarks::List Landmarks::along(const Ray& ray) const {
  List found;
  if (all_.empty()) return found;
  patches_.walk(ray, {}, [&](Square square, Stretch stretch) {
    for (const Landmark* landmark : lists_[patches_.number(square)]) {
      if (landmark->extinction > 0 && landmark->height > 0 &&
          clipped(stretch, ray, landmark->footprint.bounds()))
        found.push_back(landmark);
    }
    return true;
  });
  drop_repeats(found);
  return found;
}

std::vector<std::shared_ptr<const Landmark>> Landmarks::within(const Box2& area) const {
  List found;
  patches_.cover(area, [&](Square square) {
    for (const Landmark* landmark : lists_[patches_.number(square)]) {
      if (overlap(landmark->footprint.bounds(), area)) found.push_back(landmark);
    }
  });
  drop_repeats(found);
  std::vector<std::shared_ptr<const Landmark>> shared;
  shared.reserve(found.size());
  for (const Landmark* landmark : found) shared.push_back(all_.at(landmark->id));
  return shared;
}

}  // namespace dtc::ctdb
