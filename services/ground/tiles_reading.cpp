// How any thread reads a tile, whatever its form.

#include "services/ground/tiles.hpp"

#include "services/base/warming.hpp"

namespace dtc {

TileHead* Tiles::find(TileIndex index) const {
  const CellIndex at = cell_of(index);
  const Cell* cell = cells_.find(at);
  return cell ? cell->tiles[place_in(at, index)] : nullptr;
}

void warm_head(const Tile& tile) {
  const auto* first = reinterpret_cast<const char*>(&tile);
  warm(first, reinterpret_cast<const char*>(&tile.profile_index) - first);
}

void Tiles::warm(TileIndex index, int stage) const {
  const CellIndex at = cell_of(index);
  if (stage == 0) {
    if (const char* slot = cells_.start_of(at)) dtc::warm(slot, 64);
  } else if (const Cell* cell = cells_.find(at); cell && stage == 1) {
    dtc::warm(&cell->tiles[place_in(at, index)]);
  } else if (const TileHead* head = cell ? cell->tiles[place_in(at, index)] : nullptr) {
    // To ask whether it is open would be to wait for it, and a prefetch past its end does no harm.
    constexpr std::size_t open_head = 320;
    dtc::warm(reinterpret_cast<const char*>(head), open_head);
  }
}

std::vector<CellIndex> Tiles::cells_in(const PostBox& posts) const {
  std::vector<CellIndex> found;
  if (empty(posts)) return found;
  const CellIndex low = dtc::cell_of(grid_, posts.min);
  const CellIndex high = dtc::cell_of(grid_, posts.max);
  {
    const Lock held = lock();
    if (std::int64_t{high.x - low.x + 1} * (high.y - low.y + 1) <= static_cast<std::int64_t>(cells_.size())) {
      for_each_index(low, high, [&](CellIndex cell) {
        if (cells_.find(cell)) found.push_back(cell);
      });
    } else {
      cells_.for_each([&](CellIndex cell, const Cell& /*tiles*/) {
        if (!empty(common(posts, posts_of(grid_, cell)))) found.push_back(cell);
      });
    }
  }
  std::ranges::sort(found);
  return found;
}

std::span<const std::byte> Tiles::encode(std::span<const StampedPost> posts, CodeBuffer& buffer) {
  Stamp last;
  return posts.empty() ? std::span<const std::byte>{} : encode_tile(posts, last, buffer);
}

Tiles::Code Tiles::encode(std::span<const StampedPost> posts) {
  CodeBuffer buffer;
  const std::span<const std::byte> code = encode(posts, buffer);
  return {code.begin(), code.end()};
}

void Tiles::decode(TileIndex index, std::span<const std::byte> code, std::vector<StampedPost>& posts) {
  Stamp last;
  if (!code.empty()) decode_tile(index, code, last, posts);
}

std::vector<StampedPost> Tiles::decode(TileIndex index, std::span<const std::byte> code) {
  std::vector<StampedPost> posts;
  if (!code.empty()) posts.reserve(tile_posts);
  decode(index, code, posts);
  return posts;
}

std::uint64_t Tiles::hash_of(std::span<const std::byte> code) {
  const std::string_view text(reinterpret_cast<const char*>(code.data()), code.size());
  return code.empty() ? 0 : std::hash<std::string_view>()(text) | 1U;
}

Result<Tiles::Code> Tiles::fetch(TileIndex index, std::uint64_t hash) const {
  const auto failure = [&](std::string_view why) {
    return fail(ErrorCode::command_failed,
                {"the 'load' command has not brought back tile (", index.x, ", ", index.y, "): ", why});
  };
  // A command that read the ground which it is loading would recurse without end.
  static thread_local const Tiles* fetching = nullptr;
  if (fetching == this) return failure("it may not query ground that is in the store");
  const auto end = [outer = std::exchange(fetching, this)](const Tiles* /*self*/) { fetching = outer; };
  const std::unique_ptr<const Tiles, decltype(end)> guard(this, end);

  const Fetch command = fetch_.get();
  if (!command) return failure("there is none");
  Result<Code> code = command(index);
  if (!code) return failure(code.error().message);
  if (hash_of(*code) != hash) return failure("it gave other posts than were last saved");
  return code;
}

Result<const TilePosts*> Tiles::published(TileIndex index, Lock& lock, bool in_passing) const {
  static constexpr TilePosts undisturbed{};
  // A row, a column and a square of 15 by 15 tiles each fit whole.
  std::unique_ptr<Decoded>& cached = decoded_[(index.x + 17 * index.y) & (decoded_.size() - 1)];
  std::unique_ptr<Decoded>& passing = passing_[(index.x + 5 * index.y) & (passing_.size() - 1)];
  std::optional<std::uint64_t> failed_at;  // The hash that the tile had.
  Status failure;
  // The tile may change while the lock is released, so each turn looks again.
  for (;;) {
    const TileHead* head = find(index);
    if (!head) return &undisturbed;
    if (head->form == TileHead::Form::open) return &static_cast<const Tile*>(head)->published;
    const auto& packed = *static_cast<const Packed*>(head);
    const std::uint64_t hash = packed.hash;
    if (hash == 0) return &undisturbed;
    for (const Decoded* known : {cached.get(), passing.get()}) {
      if (known && known->index == index && known->hash == hash) return &known->posts;
    }
    const bool spilled = head->form == TileHead::Form::spilled;
    if (spilled && failed_at == hash) return failure.error();
    Result<Code> code = Code(packed.code.begin(), packed.code.end());

    lock.unlock();
    if (spilled) code = fetch(index, hash);
    std::unique_ptr<Decoded> decoded;
    if (code) {
      decoded = std::make_unique<Decoded>(index, hash);
      for (const StampedPost& post : decode(index, *code)) decoded->posts[slot_of(post.index)] = post.post;
    } else {
      failure = code.status();
      failed_at = hash;
    }
    lock.lock();
    if (decoded) (in_passing ? passing : cached) = std::move(decoded);
  }
}

}  // namespace dtc
