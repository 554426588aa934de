#include "services/distribution/codec.hpp"

#include <proto/wire.pb.h>

#include "services/distribution/checksum.hpp"
#include "services/distribution/patches.hpp"

namespace dtc {
namespace {

constexpr std::uint32_t schema_version = 1;

/// The tag of `Envelope.checksum`, and its four bytes.
constexpr std::size_t checksum_size = 5;
constexpr std::byte checksum_tag{wire::Envelope::kChecksumFieldNumber << 3 | 5};
/// Leaves room to count on from any time or number that is accepted.
constexpr std::uint64_t max_count = std::uint64_t{1} << 62U;

void write(const PostBox& posts, wire::Area& area) {
  area.set_west(tile_of(posts.min).x);
  area.set_south(tile_of(posts.min).y);
  area.set_east(tile_of(posts.max).x);
  area.set_north(tile_of(posts.max).y);
}

PostBox read(const wire::Area& area) {
  const auto tile = [](std::int32_t x, std::int32_t y) {
    constexpr std::int32_t last = max_post_index / tile_side;
    return posts_of(TileIndex{std::clamp(x, -last, last), std::clamp(y, -last, last)});
  };
  return {tile(area.west(), area.south()).min, tile(area.east(), area.north()).max};
}

void write(const Summary& summary, const Node& outer, wire::Node& out) {
  const std::uint32_t mask = (1U << (outer.level - summary.node.level)) - 1;
  out.set_level(summary.node.level);
  out.set_x(summary.node.x & mask);
  out.set_y(summary.node.y & mask);
  out.set_digest(summary.digest);
}

/// False if it does not lie in the outer node.
bool read(const wire::Node& in, const Node& outer, Summary& summary) {
  if (in.level() > outer.level) return false;
  const std::uint32_t depth = outer.level - in.level();
  summary = {{in.level(), outer.x << depth | in.x(), outer.y << depth | in.y()}, in.digest()};
  return (in.x() | in.y()) >> depth == 0;
}

void write(const Heartbeat& beat, wire::Heartbeat& out) {
  out.set_name(beat.name);
  out.set_clock(beat.clock);
  out.set_digest(beat.digest);
  out.set_sequence(beat.sequence);
  out.set_settled(beat.settled);
  if (beat.region != all_tiles) write(beat.region, *out.mutable_region());
  if (beat.near != all_tiles) write(beat.near, *out.mutable_nearby());
  for (const Echo& echo : beat.echoes) {
    wire::Echo& added = *out.add_echoes();
    added.set_writer(echo.writer);
    added.set_clock(echo.clock);
    added.set_held(echo.held);
  }
  if (!beat.records) return;
  out.mutable_records()->set_run(beat.records->run);
  out.mutable_records()->set_end(beat.records->end);
  out.mutable_records()->set_digest(beat.records->digest);
}

Heartbeat read(const wire::Heartbeat& in) {
  Heartbeat beat{in.name().substr(0, max_name_size), in.clock(), in.digest(),
                 std::min(in.sequence(), max_count), in.settled()};
  if (in.has_region()) beat.region = read(in.region());
  if (in.has_nearby()) beat.near = read(in.nearby());
  for (const wire::Echo& echo : in.echoes())
    beat.echoes.push_back({echo.writer(), echo.clock(), echo.held()});
  if (in.has_records()) beat.records = {in.records().run(), in.records().end(), in.records().digest()};
  return beat;
}

void write(const LogInterval& interval, wire::LogInterval& out) {
  out.set_run(interval.run);
  out.set_from(interval.interval.from);
  out.set_to(interval.interval.to);
}

LogInterval read(const wire::LogInterval& in) {
  return {in.run(), {in.from(), in.to()}};
}

void write_records(const Message& message, wire::Envelope& envelope) {
  for (const auto& [record, offset, size] : message.records) {
    wire::Record& added = *envelope.add_records();
    added.set_kind(static_cast<std::uint32_t>(record.key.kind));
    added.set_key(record.key.id);
    if (!record.value.empty()) added.set_value(record.value.data(), record.value.size());
    added.set_time(record.stamp.time);
    added.set_writer(record.stamp.writer);
    added.set_offset(offset);
    added.set_size(size);
  }
  if (message.holds) write(*message.holds, *envelope.mutable_holds());
  for (const LogInterval& wanted : message.wants) write(wanted, *envelope.add_wants());
}

Status read_records(const wire::Envelope& envelope, Message& message) {
  for (const wire::Record& in : envelope.records()) {
    if (in.kind() <= static_cast<std::uint32_t>(EntryKey::Kind::tile) || in.kind() > UINT8_MAX) continue;
    const auto bytes = std::as_bytes(std::span(in.value()));
    StampedRecord record{{static_cast<EntryKey::Kind>(in.kind()), in.key()},
                         {bytes.begin(), bytes.end()},
                         {in.time(), in.writer()}};
    if (!in_range(record) || in.size() > max_record_size || in.offset() + bytes.size() > in.size())
      return damaged("a record's time or size is out of range");
    message.records.push_back({std::move(record), in.offset(), in.size()});
  }
  if (envelope.has_holds()) message.holds = read(envelope.holds());
  for (const wire::LogInterval& wanted : envelope.wants()) message.wants.push_back(read(wanted));
  return {};
}

void write(const Repair& repair, wire::Repair& out) {
  out.mutable_missing()->Add(repair.missing.begin(), repair.missing.end());
  if (repair.region != all_tiles) write(repair.region, *out.mutable_region());
  for (const Summary& question : repair.questions) write(question, Node{}, *out.add_questions());
  for (const Listing& listing : repair.listings) {
    wire::Listing& added = *out.add_listings();
    write({listing.node}, Node{}, *added.mutable_node());
    for (const Summary& part : listing.parts) write(part, listing.node, *added.add_parts());
  }
}

bool read(const wire::Repair& in, Repair& repair) {
  repair.missing.assign(in.missing().begin(), in.missing().end());
  if (in.has_region()) repair.region = read(in.region());
  for (const wire::Node& question : in.questions()) {
    if (!read(question, Node{}, repair.questions.emplace_back())) return false;
  }
  for (const wire::Listing& each : in.listings()) {
    Summary whole;
    if (!read(each.node(), Node{}, whole)) return false;
    Listing& listing = repair.listings.emplace_back(Listing{whole.node});
    for (const wire::Node& part : each.parts()) {
      if (part.level() == whole.node.level || !read(part, whole.node, listing.parts.emplace_back()))
        return false;
    }
  }
  return true;
}

std::size_t count_tiles(std::span<const StampedPost> posts) {
  std::size_t tiles = 0;
  for_each_tile_run(posts, [&](TileIndex /*tile*/, std::span<const StampedPost> /*run*/) { ++tiles; });
  return tiles;
}

/// Adds as many posts as fit in `room` bytes, with their tiles' digests if there are any.
std::size_t add_posts(const Message& message, std::span<const StampedPost> posts, std::size_t room,
                      wire::Envelope& envelope) {
  constexpr std::size_t framing = 4;  // The tag and length of a field.
  constexpr std::size_t digest_size = 8;
  for (std::size_t kept_back = message.wholes.empty() ? 0 : framing + 2 * digest_size;;) {
    const std::size_t packed = write_posts(posts, message.writer, room - framing - kept_back,
                                           message.in_haste, *envelope.mutable_posts());
    if (message.wholes.empty()) return packed;
    const std::size_t tiles = count_tiles(posts.first(packed));
    const std::size_t needed = framing + tiles * digest_size;
    if (needed <= kept_back || framing + envelope.posts().ByteSizeLong() + needed <= room) {
      envelope.mutable_wholes()->Add(message.wholes.begin(),
                                     message.wholes.begin() + static_cast<std::ptrdiff_t>(tiles));
      return packed;
    }
    kept_back = std::min(needed, (kept_back + room) / 2);
    envelope.clear_posts();
  }
}

Status read_body(const wire::Envelope& envelope, Message& message) {
  if (envelope.role() > static_cast<std::uint32_t>(NetworkRole::controller))
    return damaged("its sender has no known role");
  message.role = static_cast<NetworkRole>(envelope.role());
  if (Status status = read_posts(envelope.posts(), message.writer, message.posts); !status) return status;
  const auto untimely = [](const StampedPost& post) {
    return post.stamp.time == 0 || post.stamp.time > max_count;
  };
  if (std::max(message.epoch, message.sequence) > max_count || std::ranges::any_of(message.posts, untimely))
    return damaged("a time or a number in it is out of range");
  message.wholes.assign(envelope.wholes().begin(), envelope.wholes().end());
  if (!message.wholes.empty() && message.wholes.size() != count_tiles(message.posts))
    return damaged("its tiles and their digests differ in number");
  if (envelope.has_repair() && !read(envelope.repair(), message.repair.emplace()))
    return damaged("a node lies outside its parent");
  for (const std::string& note : envelope.notes()) {
    const auto bytes = std::as_bytes(std::span(note));
    message.notes.emplace_back(bytes.begin(), bytes.end());
  }
  return read_records(envelope, message);
}

wire::Envelope envelope_of(const Message& message) {
  wire::Envelope envelope;
  envelope.set_version(schema_version);
  envelope.set_exercise(message.world.exercise);
  envelope.set_epoch(message.epoch);
  envelope.set_terrain(message.world.terrain);
  envelope.set_grid(message.world.grid);
  envelope.set_soils(message.world.soils);
  envelope.set_writer(message.writer);
  envelope.set_sequence(message.sequence);
  envelope.set_role(static_cast<std::uint32_t>(message.role));
  envelope.set_to(message.to);
  if (message.heartbeat) write(*message.heartbeat, *envelope.mutable_heartbeat());
  if (message.repair) write(*message.repair, *envelope.mutable_repair());
  for (const std::vector<std::byte>& note : message.notes) envelope.add_notes(note.data(), note.size());
  write_records(message, envelope);
  return envelope;
}

void seal(const wire::Envelope& envelope, std::vector<std::byte>& bytes) {
  const std::size_t size = envelope.ByteSizeLong();
  bytes.reserve(size + checksum_size);
  bytes.resize(size);
  envelope.SerializeWithCachedSizesToArray(reinterpret_cast<std::uint8_t*>(bytes.data()));
  const std::uint32_t sum = checksum(bytes);
  bytes.push_back(checksum_tag);
  for (std::uint32_t shift = 0; shift < 32; shift += 8) bytes.push_back(static_cast<std::byte>(sum >> shift));
}

Status unseal(std::span<const std::byte> bytes, wire::Envelope& envelope) {
  if (bytes.size() > max_message_size) {
    return fail(ErrorCode::bad_message,
                {"a message has ", bytes.size(), " bytes, and the limit is ", max_message_size});
  }
  if (bytes.size() < checksum_size || bytes[bytes.size() - checksum_size] != checksum_tag ||
      !envelope.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    return damaged("it is cut short, garbled, or not from a core");
  }
  if (!envelope.has_checksum() || envelope.checksum() != checksum(bytes.first(bytes.size() - checksum_size)))
    return damaged("its checksum is wrong");
  return {};
}

}  // namespace

std::size_t encode(const Message& message, std::span<const StampedPost> posts, std::size_t limit,
                   std::vector<std::byte>& bytes) {
  wire::Envelope envelope = envelope_of(message);
  const std::size_t packed =
      posts.empty() ? 0
                    : add_posts(message, posts, limit - envelope.ByteSizeLong() - checksum_size, envelope);
  seal(envelope, bytes);
  return packed;
}

std::vector<std::byte> wrap_code(const Message& message, TileIndex tile, std::span<const std::byte> code) {
  wire::Envelope envelope = envelope_of(message);
  add_code(tile, code, *envelope.mutable_posts());
  std::vector<std::byte> bytes;
  seal(envelope, bytes);
  return bytes;
}

std::optional<std::vector<std::byte>> unwrap_code(std::span<const std::byte> bytes, TileIndex tile) {
  wire::Envelope envelope;
  if (!unseal(bytes, envelope) || envelope.posts().patches_size() != 1) return std::nullopt;
  const wire::Patch& patch = envelope.posts().patches(0);
  if (TileIndex{patch.x(), patch.y()} != tile) return std::nullopt;
  const auto code = std::as_bytes(std::span(patch.code()));
  return std::vector(code.begin(), code.end());
}

Result<Message> decode(std::span<const std::byte> bytes) {
  wire::Envelope envelope;
  if (Status status = unseal(bytes, envelope); !status) return status.error();
  Message message{.world = {envelope.exercise(), envelope.terrain(), envelope.grid(), envelope.soils()},
                  .epoch = envelope.epoch(),
                  .writer = envelope.writer(),
                  .sequence = envelope.sequence(),
                  .to = envelope.to()};
  if (envelope.has_heartbeat()) message.heartbeat = read(envelope.heartbeat());
  if (envelope.version() != schema_version) {
    message.refusal = fail({}, {"its schema is version ", envelope.version(),
                                ", and this core reads version ", schema_version})
                          .message;
  } else if (Status status = read_body(envelope, message); !status) {
    return status.error();
  }
  return message;
}

std::string difference(const World& ours, const World& theirs) {
  if (theirs.exercise != ours.exercise)
    return fail({}, {"it is of exercise ", theirs.exercise, ", and network.exercise is ", ours.exercise})
        .message;
  const auto& source = ours.source;
  if (theirs.terrain != ours.terrain)
    return "it has another terrain_name" + (source ? " than this core's '" + source->terrain_name + "'" : "");
  if (theirs.grid != ours.grid && !source) return "it has another grid";
  if (theirs.grid != ours.grid) {
    return fail({}, {"it has another grid than this core's, whose spacing is ", source->grid.spacing,
                     " and cell_posts ", source->grid.cell_posts})
        .message;
  }
  if (theirs.soils != ours.soils) return "it has other soils than this core's";
  return "";
}

Status check_soils(std::span<const StampedPost> posts, std::size_t soil_count) {
  const auto is_unknown = [&](const StampedPost& each) {
    return std::cmp_greater_equal(each.post.material, soil_count) ||
           (each.post.loose == 0 && each.post.material != 0);
  };
  return std::ranges::any_of(posts, is_unknown) ? damaged("a post's material is no soil") : Status{};
}

}  // namespace dtc
