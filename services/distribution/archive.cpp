#include "services/distribution/archive.hpp"

#include "services/distribution/pace.hpp"

namespace dtc {
namespace {

constexpr std::size_t entries_per_batch = 64;
/// A save of more entries than this takes several batches an update, to end within its interval.
constexpr std::size_t large_save = 4096;
constexpr std::size_t max_batches_per_update = 16;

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
  saving_.reset();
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
  step_ = step;
  return saving_ || since_save_ >= interval_ * (1 - 1e-9);
}

std::optional<TileIndex> Archive::tile_from(TileIndex tile) const {
  const std::optional<TileIndex> found = replica_.unsaved().from(tile);
  return found && *found <= saving_->last ? found : std::nullopt;
}

Status Archive::save_batch(const Save& command, std::uint64_t now, PostSet& stamped) {
  std::vector<TileIndex> tiles;
  std::optional<TileIndex> next = tile_from(saving_->next);
  for (; next && tiles.size() < entries_per_batch; next = tile_from(after(*next))) tiles.push_back(*next);
  if (Status status = replica_.stamp(now, stamped, tiles); !status) return status;
  follow_records();
  const std::size_t count = std::min(saving_->records.size(), entries_per_batch - tiles.size());
  const std::vector<EntryKey> records(saving_->records.rbegin(),
                                      saving_->records.rbegin() + static_cast<std::ptrdiff_t>(count));

  const std::uint64_t epoch = replica_.epoch();
  std::vector<std::vector<std::byte>> data;
  data.reserve(entries_per_batch + 1);
  std::vector<Entry> entries;
  if (saved_epoch_ != epoch)
    entries.push_back({{}, data.emplace_back(encode_entry(world_, epoch, std::span<const StampedPost>{}))});
  for (const TileIndex tile : tiles) {
    const Result<Tiles::Code> code = ground_.stamped_code(tile);
    if (!code) return code.status();
    if (!code->empty())
      entries.push_back({key_of(tile), data.emplace_back(wrap_code({world_, epoch}, tile, *code))});
  }
  for (const EntryKey& key : records) {
    if (const StampedRecord* record = records_.find({key.kind, packed(key.x, key.y)}))
      entries.push_back({key, data.emplace_back(encode_entry(world_, epoch, *record))});
  }
  const bool last = !next && count == saving_->records.size();
  if (Status status = command({static_cast<double>(now) / microseconds, epoch, entries, last}); !status)
    return status;
  if (!saving_) return {};  // The command has replaced itself.

  saved_epoch_ = epoch;
  for (const TileIndex tile : tiles) replica_.mark_saved(tile);
  for (const EntryKey& key : records) unsaved_records_.erase(key);
  saving_->next = next.value_or(after(saving_->last));
  saving_->records.resize(saving_->records.size() - count);
  if (last) saving_.reset();
  return {};
}

Status Archive::save(std::uint64_t now, bool all, PostSet& stamped) {
  const Save command = save_;
  if (!command)
    return fail(ErrorCode::invalid_argument,
                {"there is no 'save' command: set one, attach a store, or give the server a --store"});
  if (!saving_ || all) {
    // Many are being stamped in turn already.
    const bool stamps = all || replica_.unstamped_tiles() <= few_tiles;
    if (Status status = stamps ? replica_.stamp(now, stamped) : Status{}; !status) return status;
    since_save_ = 0;
    follow_records();
    const TileSet& tiles = replica_.unsaved();
    const std::size_t size = tiles.size() + unsaved_records_.size();
    if (size == 0 && !saving_ && saved_epoch_ == replica_.epoch()) return {};
    saving_ = {first_of_tiles,
               tiles.size() > 0 ? tiles.last() : first_of_tiles,
               {unsaved_records_.rbegin(), unsaved_records_.rend()},
               size};
  }
  const std::size_t share = saving_->size > large_save ? share_of(saving_->size, step_, interval_) : 0;
  std::size_t batches = all ? SIZE_MAX : std::min(share / entries_per_batch + 1, max_batches_per_update);
  for (; saving_ && batches > 0; --batches) {
    if (Status status = save_batch(command, now, stamped); !status) {
      saving_.reset();  // Until the next interval.
      since_save_ = 0;
      return status;
    }
  }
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

Result<Tiles::Code> Archive::fetch(const Load& command, TileIndex tile) const {
  std::vector<std::byte> bytes;
  if (Status status = command(key_of(tile), bytes); !status) return status.error();
  // The ground compares it with a hash of what it saved, so there is no need to read it here.
  if (std::optional<Tiles::Code> code = unwrap_code(bytes, tile)) return *std::move(code);
  const Result<Message> entry = read(bytes);
  if (!entry && !bytes.empty()) return entry.error();
  return fail(ErrorCode::bad_file, {bytes.empty() ? "it gave nothing" : "it gave another"});
}

}  // namespace dtc
