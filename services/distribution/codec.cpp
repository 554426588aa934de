#include "services/distribution/codec.hpp"

#include <proto/wire.pb.h>
#include <boost/crc.hpp>

#include <dtc/network.hpp>

namespace dtc {
namespace {

constexpr std::uint32_t schema_version = 1;

/// The tag of `Envelope.checksum`, and its four bytes.
constexpr std::size_t checksum_size = 5;
constexpr std::byte checksum_tag{wire::Envelope::kChecksumFieldNumber << 3 | 5};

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

std::uint32_t checksum(std::span<const std::byte> bytes) {
  boost::crc_optimal<32, 0x1EDC6F41, 0xFFFFFFFF, 0xFFFFFFFF, true, true> crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

void write_column(std::span<const StampedPost> posts, auto&& value, Values& column) {
  std::int32_t before = 0;
  column.Reserve(static_cast<int>(posts.size()));
  for (const StampedPost& post : posts) {
    const std::int32_t now = value(post);
    column.AddAlreadyReserved(now - std::exchange(before, now));
  }
  if (std::ranges::all_of(column, [](std::int32_t step) { return step == 0; })) column.Clear();
}

std::int32_t stamp_index(wire::Envelope& envelope, const Stamp& stamp) {
  const std::uint64_t writer = stamp.writer == envelope.writer() ? 0 : stamp.writer;
  for (int i = envelope.stamps_size(); i-- > 0;) {
    if (envelope.stamps(i).time() == stamp.time && envelope.stamps(i).writer() == writer) return i;
  }
  wire::Stamp& added = *envelope.add_stamps();
  added.set_time(stamp.time);
  added.set_writer(writer);
  return envelope.stamps_size() - 1;
}

/// The posts are of one tile, in ascending order.
void add_patch(wire::Envelope& envelope, std::span<const StampedPost> posts) {
  wire::Patch& patch = *envelope.add_patches();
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
      posts, [&](const StampedPost& post) { return stamp_index(envelope, post.stamp); },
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

Error damaged(std::string_view what) {
  return fail(ErrorCode::bad_message, {"a message is damaged: ", what});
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

Status read_patch(const wire::Envelope& envelope, const wire::Patch& patch, std::vector<StampedPost>& posts) {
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
      read_column(patch.stamp(), own, 0, envelope.stamps_size() - 1, [&](StampedPost& post, int i) {
        const wire::Stamp& stamp = envelope.stamps(i);
        post.stamp = {stamp.time(), stamp.writer() == 0 ? envelope.writer() : stamp.writer()};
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

Status check_world(const World& world, const wire::Envelope& envelope) {
  const auto foreign = [](std::initializer_list<Words> why) {
    return fail(ErrorCode::foreign_message, {"a message was refused: ", fail({}, why).message});
  };
  if (envelope.version() != schema_version) {
    return foreign(
        {"its schema is version ", envelope.version(), ", and this core reads version ", schema_version});
  }
  if (envelope.exercise() != world.exercise) {
    return foreign({"it is of exercise ", envelope.exercise(), ", and network.exercise is ", world.exercise});
  }
  if (envelope.epoch() != world.epoch) {
    return foreign({"it is of reset epoch ", envelope.epoch(), ", and this core is in epoch ", world.epoch});
  }
  if (envelope.terrain() != world.terrain) return foreign({"its sender has another terrain_name"});
  if (envelope.grid() != world.grid) return foreign({"its sender has another grid"});
  if (envelope.soils() != world.soils) return foreign({"its sender has other soils"});
  return {};
}

}  // namespace

std::size_t encode(const World& world, const Sender& sender, std::span<const StampedPost> posts,
                   std::size_t limit, std::vector<std::byte>& message) {
  wire::Envelope envelope;
  envelope.set_version(schema_version);
  envelope.set_exercise(world.exercise);
  envelope.set_epoch(world.epoch);
  envelope.set_terrain(world.terrain);
  envelope.set_grid(world.grid);
  envelope.set_soils(world.soils);
  envelope.set_writer(sender.writer);
  envelope.set_sequence(sender.sequence);

  std::size_t packed = 0;
  std::size_t size = 0;
  for (std::size_t take = patch_length(posts); take > 0;) {
    const int stamps = envelope.stamps_size();
    add_patch(envelope, posts.subspan(packed, take));
    const std::size_t grown = envelope.ByteSizeLong() + checksum_size;
    if ((grown <= limit && packed + take <= max_message_posts) || packed + take == 1) {
      packed += take;
      size = grown;
      take = patch_length(posts.subspan(packed));
      continue;
    }
    envelope.mutable_patches()->RemoveLast();
    while (envelope.stamps_size() > stamps) envelope.mutable_stamps()->RemoveLast();
    // A tile is split only if it does not fit alone, or much of the message would stay empty.
    take = packed == 0 || (size < limit * 3 / 4 && take > tile_side) ? take / 2 : 0;
  }
  message.resize(size);
  envelope.SerializeToArray(message.data(), static_cast<int>(size - checksum_size));
  std::uint32_t sum = checksum(std::span(message).first(size - checksum_size));
  message[size - checksum_size] = checksum_tag;
  for (std::size_t i = size - 4; i < size; ++i, sum >>= 8U) message[i] = static_cast<std::byte>(sum);
  return packed;
}

Result<std::vector<StampedPost>> decode(const World& world, std::span<const std::byte> message) {
  if (message.size() > max_message_size) {
    return fail(ErrorCode::bad_message,
                {"a message has ", message.size(), " bytes, and the limit is ", max_message_size});
  }
  wire::Envelope envelope;
  if (message.size() < checksum_size || message[message.size() - checksum_size] != checksum_tag ||
      !envelope.ParseFromArray(message.data(), static_cast<int>(message.size()))) {
    return damaged("it is cut short, garbled, or not from a core");
  }
  if (!envelope.has_checksum() ||
      envelope.checksum() != checksum(message.first(message.size() - checksum_size))) {
    return damaged("its checksum is wrong");
  }
  if (Status status = check_world(world, envelope); !status) return status.error();

  std::vector<StampedPost> posts;
  for (const wire::Patch& patch : envelope.patches()) {
    if (Status status = read_patch(envelope, patch, posts); !status) return status.error();
    if (posts.size() > max_message_posts) return damaged("it holds more posts than a message may");
  }
  for (const StampedPost& stamped : posts) {
    const Post& post = stamped.post;
    if (std::cmp_greater_equal(post.material, world.soil_count) || (post.loose == 0 && post.material != 0)) {
      return damaged("a post's material is no soil");
    }
  }
  return posts;
}

}  // namespace dtc
