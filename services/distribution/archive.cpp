#include "services/distribution/archive.hpp"

namespace dtc {
namespace {

constexpr std::size_t entries_per_batch = 64;

EntryKey key_of(TileIndex tile) {
  return {EntryKey::Kind::tile, tile.x, tile.y};
}

EntryKey key_of(const RecordKey& key) {
  return {key.kind, static_cast<std::int32_t>(key.id >> 32U), static_cast<std::int32_t>(key.id)};
}

EntryKey key_of(const Message& entry) {
  if (!entry.records.empty()) return key_of(entry.records[0].record.key);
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
  const auto& records = entry->records;
  if (!records.empty() &&
      (records.size() > 1 || !entry->posts.empty() || records[0].record.value.size() != records[0].size))
    return unusable("it is not of one whole record");
  return entry;
}

std::vector<std::byte> encode_entry(const World& world, std::uint64_t epoch,
                                    std::span<const StampedPost> posts) {
  std::vector<std::byte> bytes;
  encode({world, epoch}, posts, max_message_size, bytes);
  return bytes;
}

std::vector<std::byte> encode_entry(const World& world, std::uint64_t epoch, const StampedRecord& record) {
  Message entry{world, epoch};
  entry.records.push_back({record, 0, static_cast<std::uint32_t>(record.value.size())});
  std::vector<std::byte> bytes;
  encode(entry, {}, max_message_size, bytes);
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
  if (!a->records.empty()) {
    const StampedRecord& one = a->records[0].record;
    const StampedRecord& other = b->records[0].record;
    const bool first_wins = a->epoch == b->epoch ? supersedes(one, other) : a->epoch > b->epoch;
    return encode_entry(a->world, epoch, first_wins ? one : other);
  }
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

Archive::Archive(Ground& ground, Replica& replica, Records& records, const World& world,
                 const StorageSettings& settings)
    : ground_(ground),
      replica_(replica),
      records_(records),
      world_(world),
      interval_(settings.save_interval) {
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
  unsaved_records_.clear();
  position_ = 0;
}

void Archive::follow_records() {
  for (const SharedRecord& record : records_.read(position_)) unsaved_records_.insert(key_of(record->key));
}

std::size_t Archive::unsaved_records() const {
  return save_ ? std::max<std::size_t>(unsaved_records_.size(), records_.at(position_).record ? 1 : 0) : 0;
}

bool Archive::due(double step) {
  if (!save_) return false;
  follow_records();
  since_save_ += step;
  return !saving_.empty() || since_save_ >= interval_ * (1 - 1e-9);
}

Status Archive::save_batch(const Save& command, std::uint64_t now) {
  const std::uint64_t epoch = replica_.epoch();
  const std::size_t count = std::min(saving_.size(), entries_per_batch);
  follow_records();
  const std::vector<EntryKey> keys(saving_.end() - static_cast<std::ptrdiff_t>(count), saving_.end());
  std::vector<std::vector<std::byte>> data;
  data.reserve(count + 1);
  std::vector<Entry> entries;
  std::vector<StampedPost> posts;
  if (saved_epoch_ != epoch) entries.push_back({{}, data.emplace_back(encode_entry(world_, epoch, posts))});
  for (const EntryKey& key : keys) {
    if (key.kind != EntryKey::Kind::tile) {
      if (const StampedRecord* record = records_.find({key.kind, packed(key.x, key.y)}))
        entries.push_back({key, data.emplace_back(encode_entry(world_, epoch, *record))});
      continue;
    }
    posts.clear();
    if (Status status = ground_.stamped_posts({key.x, key.y}, posts); !status) return status;
    if (!posts.empty()) entries.push_back({key, data.emplace_back(encode_entry(world_, epoch, posts))});
  }
  const bool last = count == saving_.size();
  if (Status status = command({static_cast<double>(now) / microseconds, epoch, entries, last}); !status)
    return status;
  if (saving_.size() < count) return {};  // The command has replaced itself.
  saved_epoch_ = epoch;
  saving_.resize(saving_.size() - count);
  for (const EntryKey& key : keys) {
    if (key.kind == EntryKey::Kind::tile) replica_.mark_saved({key.x, key.y});
    unsaved_records_.erase(key);
  }
  return {};
}

Status Archive::save(std::uint64_t now, bool all) {
  const Save command = save_;
  if (!command)
    return fail(ErrorCode::invalid_argument, {"there is no 'save' command: attach a store, or set one"});
  if (saving_.empty() || all) {
    since_save_ = 0;
    const bool under_way = !saving_.empty();
    follow_records();
    saving_.assign(unsaved_records_.rbegin(), unsaved_records_.rend());
    std::transform(replica_.unsaved().rbegin(), replica_.unsaved().rend(), std::back_inserter(saving_),
                   [](TileIndex tile) { return key_of(tile); });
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
  if (!entry.records.empty()) {
    const StampedRecord& record = entry.records[0].record;
    follow_records();
    if (*records_.find(record.key) == record) unsaved_records_.erase(key_of(record.key));
    return;
  }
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
