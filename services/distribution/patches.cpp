#include "services/distribution/patches.hpp"

#include <proto/patch.pb.h>

#include <dtc/network.hpp>

namespace dtc {
namespace {

using Values = google::protobuf::RepeatedField<std::int32_t>;

struct Field {
  std::string_view name;
  std::int32_t Post::* value;
  const Values& (wire::Patch::*read)() const;
  Values* (wire::Patch::*write)();
  std::int32_t low;
  std::int32_t high;
};

const std::array<Field, 4> fields{{
    {"height", &Post::height, &wire::Patch::height, &wire::Patch::mutable_height, -max_post_height,
     max_post_height},
    {"loose", &Post::loose, &wire::Patch::loose, &wire::Patch::mutable_loose, 0, max_post_loose},
    {"compaction", &Post::compaction, &wire::Patch::compaction, &wire::Patch::mutable_compaction, 0,
     max_post_height},
    {"material", &Post::material, &wire::Patch::material, &wire::Patch::mutable_material, 0, max_soils},
}};

void write_column(std::span<const StampedPost> posts, auto&& value, Values& column) {
  std::int32_t before = 0;
  column.Reserve(static_cast<int>(posts.size()));
  for (const StampedPost& post : posts) {
    const std::int32_t now = value(post);
    column.AddAlreadyReserved(now - std::exchange(before, now));
  }
  if (std::ranges::all_of(column, [](std::int32_t step) { return step == 0; })) column.Clear();
}

std::int32_t stamp_index(wire::Posts& all, std::uint64_t sender, const Stamp& stamp) {
  const std::uint64_t writer = stamp.writer == sender ? 0 : stamp.writer;
  for (int i = all.stamps_size(); i-- > 0;) {
    if (all.stamps(i).time() == stamp.time && all.stamps(i).writer() == writer) return i;
  }
  wire::Stamp& added = *all.add_stamps();
  added.set_time(stamp.time);
  added.set_writer(writer);
  return all.stamps_size() - 1;
}

/// The posts are of one tile, in ascending order.
void add_patch(wire::Posts& all, std::uint64_t sender, std::span<const StampedPost> posts) {
  wire::Patch& patch = *all.add_patches();
  patch.set_x(tile_of(posts.front().index).x);
  patch.set_y(tile_of(posts.front().index).y);
  std::int32_t next = 0;
  for (const StampedPost& post : posts) {
    const std::int32_t slot = slot_of(post.index);
    if (slot != next || patch.runs().empty()) {
      patch.add_runs(slot - next);
      patch.add_runs(0);
    }
    ++*patch.mutable_runs()->rbegin();
    next = slot + 1;
  }
  write_column(
      posts, [&](const StampedPost& post) { return stamp_index(all, sender, post.stamp); },
      *patch.mutable_stamp());
  for (const Field& field : fields) {
    write_column(
        posts, [&](const StampedPost& post) { return post.post.*field.value; }, *(patch.*field.write)());
  }
}

/// How many of the first posts can go in one patch.
std::size_t patch_length(std::span<const StampedPost> posts) {
  const auto last = std::ranges::adjacent_find(posts, [](const StampedPost& a, const StampedPost& b) {
    return tile_of(a.index) != tile_of(b.index) || slot_of(a.index) >= slot_of(b.index);
  });
  return last == posts.end() ? posts.size() : last - posts.begin() + 1;
}

/// Calls `store(post, value)` for each post; false if the column is of the wrong length or out of range.
bool read_column(const Values& column, std::span<StampedPost> posts, std::int64_t low, std::int64_t high,
                 auto&& store) {
  if (!column.empty() && column.size() != std::ssize(posts)) return false;
  std::int64_t value = 0;
  for (int i = 0; i < std::ssize(posts); ++i) {
    value += column.empty() ? 0 : column[i];
    if (value < low || value > high) return false;
    store(posts[i], static_cast<std::int32_t>(value));
  }
  return true;
}

Status read_patch(const wire::Posts& all, std::uint64_t sender, const wire::Patch& patch,
                  std::vector<StampedPost>& posts) {
  constexpr std::int32_t last_tile = max_post_index / tile_side;
  if (patch.x() < -last_tile || patch.x() > last_tile || patch.y() < -last_tile || patch.y() > last_tile) {
    return damaged("a patch lies outside the world");
  }
  if (patch.runs_size() % 2 != 0) return damaged("a patch's runs are not pairs");
  const std::size_t first = posts.size();
  std::uint64_t slot = 0;
  for (int i = 0; i < patch.runs_size(); i += 2) {
    slot += patch.runs(i);
    const std::uint64_t end = slot + patch.runs(i + 1);
    if (end > tile_posts) return damaged("a patch's runs go past its tile");
    for (; slot < end; ++slot)
      posts.push_back({post_of({patch.x(), patch.y()}, static_cast<std::int32_t>(slot))});
  }
  const std::span<StampedPost> own = std::span(posts).subspan(first);
  const bool stamped =
      read_column(patch.stamp(), own, 0, all.stamps_size() - 1, [&](StampedPost& post, int i) {
        const wire::Stamp& stamp = all.stamps(i);
        post.stamp = {stamp.time(), stamp.writer() == 0 ? sender : stamp.writer()};
      });
  if (!stamped) return damaged("a post has no stamp");
  for (const Field& field : fields) {
    const auto store = [&](StampedPost& post, std::int32_t value) { post.post.*field.value = value; };
    if (!read_column((patch.*field.read)(), own, field.low, field.high, store)) {
      return damaged(std::string(field.name) + " is out of range, or not given for each post");
    }
  }
  return {};
}

}  // namespace

std::size_t write_posts(std::span<const StampedPost> posts, std::uint64_t sender, std::size_t limit,
                        wire::Posts& all) {
  std::size_t packed = 0;
  std::size_t size = 0;
  for (std::size_t take = patch_length(posts); take > 0;) {
    const int stamps = all.stamps_size();
    add_patch(all, sender, posts.subspan(packed, take));
    const std::size_t grown = all.ByteSizeLong();
    if ((grown <= limit && packed + take <= max_message_posts) || packed + take == 1) {
      packed += take;
      size = grown;
      take = patch_length(posts.subspan(packed));
      continue;
    }
    all.mutable_patches()->RemoveLast();
    while (all.stamps_size() > stamps) all.mutable_stamps()->RemoveLast();
    // A tile is split only if it does not fit alone, or much of the message would stay empty.
    take = packed == 0 || (size < limit * 3 / 4 && take > tile_side) ? take / 2 : 0;
  }
  return packed;
}

Status read_posts(const wire::Posts& all, std::uint64_t sender, std::vector<StampedPost>& posts) {
  for (const wire::Patch& patch : all.patches()) {
    if (Status status = read_patch(all, sender, patch, posts); !status) return status;
    if (posts.size() > max_message_posts) return damaged("it holds more posts than a message may");
  }
  return {};
}

}  // namespace dtc
