#include "services/distribution/archive.hpp"

namespace dtc {
namespace {

constexpr std::size_t tiles_per_batch = 64;

EntryKey key_of(TileIndex tile) {
  return {EntryKey::Kind::tile, tile.x, tile.y};
}

EntryKey key_of(const Message& entry) {
  return entry.posts.empty() ? EntryKey{} : key_of(tile_of(entry.posts[0].index));
}

Error unusable(std::string_view why) {
  return fail(ErrorCode::bad_file, {"a stored entry cannot be used: ", why});
}

Result<Message> decode_entry(std::span<const std::byte> bytes) {
  Result<Message> entry = decode(bytes);
  if (!entry) return unusable(entry.error().message);
  if (!entry->refusal.empty()) return unusable(entry->refusal);
  const auto is_out_of_order = [](const StampedPost& a, const StampedPost& b) {
    return tile_of(a.index) != tile_of(b.index) || slot_of(a.index) >= slot_of(b.index);
  };
  if (entry->writer != 0 || std::ranges::adjacent_find(entry->posts, is_out_of_order) != entry->posts.end())
    return unusable("it is a message between cores, or not of one tile");
  return entry;
}

std::vector<std::byte> encode_entry(const World& world, std::uint64_t epoch,
                                    std::span<const StampedPost> posts) {
  std::vector<std::byte> bytes;
  encode({world, epoch}, posts, max_message_size, bytes);
  return bytes;
}

}  // namespace

Status validate(const StorageSettings& settings) {
  return first_failure({check_range("storage.save_interval", settings.save_interval, 0, infinity),
                        check_range("storage.pack_time", settings.pack_time, 0, infinity)});
}

Result<std::vector<std::byte>> merge_entries(std::span<const std::byte> first,
                                             std::span<const std::byte> second) {
  const Result<Message> a = decode_entry(first);
  const Result<Message> b = decode_entry(second);
  if (!a || !b) return (a ? b : a).error();
  if (const std::string why = difference(a->world, b->world); !why.empty()) return unusable(why);
  if (key_of(*a) != key_of(*b))
    return fail(ErrorCode::invalid_argument, {"the two entries have different keys"});
  const std::uint64_t epoch = std::max(a->epoch, b->epoch);
  std::vector<StampedPost> posts;
  for (const Message* entry : {&*a, &*b}) {
    if (entry->epoch == epoch) posts.insert(posts.end(), entry->posts.begin(), entry->posts.end());
  }
  std::ranges::sort(posts, [](const StampedPost& one, const StampedPost& other) {
    return one.index == other.index ? supersedes(one, other) : slot_of(one.index) < slot_of(other.index);
  });
  posts.erase(std::ranges::unique(posts, {}, &StampedPost::index).begin(), posts.end());
  return encode_entry(a->world, epoch, posts);
}

Archive::Archive(Ground& ground, Replica& replica, const World& world, const StorageSettings& settings)
    : ground_(ground), replica_(replica), world_(world), interval_(settings.save_interval) {
  world_.exercise = 0;
}

void Archive::set(Load command) {
  ground_.set_fetch(command ? std::bind_front(&Archive::fetch, this, std::move(command)) : Ground::Fetch{});
}

void Archive::set(Save command) {
  save_ = std::move(command);
  replica_.track_saving(static_cast<bool>(save_));
  saved_epoch_.reset();
  saving_.clear();
}

bool Archive::due(double step) {
  if (!save_) return false;
  since_save_ += step;
  return !saving_.empty() || since_save_ >= interval_ * (1 - 1e-9);
}

Status Archive::save_batch(const Save& command, std::uint64_t now) {
  const std::uint64_t epoch = replica_.epoch();
  const std::size_t count = std::min(saving_.size(), tiles_per_batch);
  const std::vector<TileIndex> tiles(saving_.end() - static_cast<std::ptrdiff_t>(count), saving_.end());
  std::vector<std::vector<std::byte>> data;
  data.reserve(count + 1);
  std::vector<Entry> entries;
  if (saved_epoch_ != epoch) entries.push_back({{}, data.emplace_back(encode_entry(world_, epoch, {}))});
  std::vector<StampedPost> posts;
  for (const TileIndex tile : tiles) {
    posts.clear();
    if (Status status = ground_.stamped_posts(tile, posts); !status) return status;
    if (!posts.empty())
      entries.push_back({key_of(tile), data.emplace_back(encode_entry(world_, epoch, posts))});
  }
  const bool last = count == saving_.size();
  if (Status status = command({static_cast<double>(now) / microseconds, epoch, entries, last}); !status)
    return status;
  if (saving_.size() < count) return {};  // The command has replaced itself.
  saved_epoch_ = epoch;
  saving_.resize(saving_.size() - count);
  for (const TileIndex tile : tiles) replica_.mark_saved(tile);
  return {};
}

Status Archive::save(std::uint64_t now, bool all) {
  const Save command = save_;
  if (!command) return fail(ErrorCode::invalid_argument, {"there is no 'save' command"});
  if (saving_.empty() || all) {
    since_save_ = 0;
    const bool under_way = !saving_.empty();
    saving_.assign(replica_.unsaved().rbegin(), replica_.unsaved().rend());
    if (saving_.empty() && !under_way && saved_epoch_ == replica_.epoch()) return {};
  }
  do {
    if (Status status = save_batch(command, now); !status) {
      saving_.clear();  // Until the next interval.
      since_save_ = 0;
      return status;
    }
  } while (all && !saving_.empty());
  return {};
}

Result<Message> Archive::read(std::span<const std::byte> entry) const {
  Result<Message> message = decode_entry(entry);
  if (!message) return message;
  if (const std::string why = difference(world_, message->world); !why.empty()) return unusable(why);
  if (Status status = check_soils(message->posts, ground_.soils().all().size()); !status)
    return unusable(status.error().message);
  return message;
}

void Archive::resumed(const Message& entry) {
  if (entry.posts.empty()) {
    saved_epoch_ = entry.epoch;
    return;
  }
  std::uint64_t digest = 0;
  for (const StampedPost& each : entry.posts) digest += digest_of(each);
  const TileIndex tile = tile_of(entry.posts[0].index);
  if (digest == replica_.digests().sum(node_of(tile))) replica_.mark_saved(tile);
}

Status Archive::fetch(const Load& command, TileIndex tile, std::vector<StampedPost>& posts) const {
  std::vector<std::byte> bytes;
  if (Status status = command(key_of(tile), bytes); !status) return status;
  const Result<Message> entry = read(bytes);
  if (entry && key_of(*entry) == key_of(tile)) {
    posts.insert(posts.end(), entry->posts.begin(), entry->posts.end());
    return {};
  }
  if (!entry && !bytes.empty()) return entry.status();
  return fail(ErrorCode::bad_file, {bytes.empty() ? "it gave nothing" : "it gave another"});
}

}  // namespace dtc
