// How tiles change their form.

#include "services/ground/tiles.hpp"

namespace dtc {
namespace {

using Form = TileHead::Form;

/// Tiles that one `tidy` may pack: these, so many per simulated second, and two for each that was opened.
constexpr double packs_per_call = 2;
constexpr double packs_per_second = 1000;
/// Passing over a tile, or spilling one, as a share of packing.
constexpr double light_work = 1.0 / 16;

/// Appends the posts that are changed or stamped.
void gather(const Tile& tile, std::vector<StampedPost>& posts) {
  if (!tile.stamps && !tile.ever_written) return;
  for (std::int32_t slot = 0; slot < tile_posts; ++slot) {
    const Stamp stamp = tile.stamps ? (*tile.stamps)[slot] : Stamp{};
    if (stamp != Stamp{} || tile.posts[slot] != Post{})
      posts.push_back({post_of(tile.index, slot), tile.posts[slot], stamp});
  }
}

bool in_use(const Tile& tile, double now) {
  return tile.pins > 0 || tile.unshown > 0 || tile.written.any() || now < tile.expected_until ||
         (tile.ever_delayed && tile.posts != tile.published);
}

}  // namespace

void Tiles::enter(TileIndex index, TileHead* head) {
  const CellIndex at = cell_of(index);
  const Lock held = lock();
  auto cell = cells_.find(at);
  if (cell == cells_.end())
    cell = cells_.emplace(at, Cell{std::pmr::vector<TileHead*>(cell_tiles_ * cell_tiles_, memory_)}).first;
  auto& [tiles, count] = cell->second;
  const TileHead* before = std::exchange(tiles[place_in(at, index)], head);
  count += (head ? 1 : 0) - (before ? 1 : 0);
  if (count == 0) cells_.erase(cell);
}

std::pmr::list<Tiles::Packed>& Tiles::list_of(const Packed& packed) {
  if (packed.form == Form::spilled) return spilled_;
  return packed.saved ? saved_ : unsaved_;
}

Result<Tile*> Tiles::open(TileIndex index) {
  TileHead* head = find(index);
  if (head && head->form == Form::open) {
    use(*static_cast<Tile*>(head));
    return static_cast<Tile*>(head);
  }
  const Result<std::vector<StampedPost>> kept = head ? posts(*head) : std::vector<StampedPost>{};
  if (!kept) return kept.error();
  // It is filled apart, so that nothing has changed if memory runs out.
  std::pmr::list<Tile> made(memory_);
  Tile& tile = made.emplace_back(head ? *head : TileHead{index}, memory_);
  tile.form = Form::open;
  tile.place = made.begin();
  tile.used = now_;
  tile.ever_written = !kept->empty();
  for (const auto& [at, post, stamp] : *kept) {
    tile.posts[slot_of(at)] = tile.published[slot_of(at)] = post;
    if (stamp == Stamp{}) continue;
    if (!tile.stamps) tile.stamps = std::make_unique<TileStamps>();
    tile.stamps->set(slot_of(at), stamp);
  }
  enter(index, &tile);
  open_.splice(open_.end(), made);
  ++opened_;
  if (const auto* packed = static_cast<Packed*>(head)) {
    code_bytes_ -= packed->code.size();
    list_of(*packed).erase(packed->place);
  }
  return &tile;
}

bool Tiles::close(Tile& tile) {
  if (in_use(tile, now_)) return false;
  gathered_.clear();
  gather(tile, gathered_);
  if (gathered_.empty() && empty(tile.changed)) {
    enter(tile.index, nullptr);
  } else {
    CodeBuffer buffer;
    const std::span<const std::byte> code = encode(gathered_, buffer);
    const bool stamped =
        std::ranges::none_of(gathered_, [](const StampedPost& post) { return post.stamp == Stamp{}; });
    TileHead head = tile;
    head.form = Form::packed;
    head.storable = stamped && !code.empty();
    head.saved = head.saved && head.storable;
    std::pmr::list<Packed>& list = head.saved ? saved_ : unsaved_;
    Packed& packed = list.emplace_back(Packed{head, {code.begin(), code.end(), memory_}, hash_of(code)});
    packed.place = std::prev(list.end());
    code_bytes_ += code.size();
    enter(tile.index, &packed);
  }
  open_.erase(tile.place);
  return true;
}

void Tiles::drop_code(Packed& packed, Form form, std::uint64_t hash) {
  std::pmr::list<Packed>& before = list_of(packed);
  code_bytes_ -= packed.code.size();
  const Lock held = lock();
  packed.code = std::pmr::vector<std::byte>(memory_);
  packed.form = form;
  packed.hash = hash;
  packed.saved = packed.storable = form == Form::spilled;
  list_of(packed).splice(list_of(packed).end(), before, packed.place);
}

Result<std::vector<StampedPost>> Tiles::posts(const TileHead& head) const {
  if (head.form == Form::open) {
    std::vector<StampedPost> found;
    gather(static_cast<const Tile&>(head), found);
    return found;
  }
  const Result<Code> coded = code(head);
  if (!coded) return coded.error();
  return decode(head.index, *coded);
}

Result<Tiles::Code> Tiles::code(const TileHead& head) const {
  if (head.form == Form::open) return encode(*posts(head));
  const auto& packed = static_cast<const Packed&>(head);
  if (head.form == Form::spilled) return fetch(head.index, packed.hash);
  return Code(packed.code.begin(), packed.code.end());
}

void Tiles::set_fetch(Fetch fetch) {
  can_fetch_ = static_cast<bool>(fetch);
  fetch_.set(std::move(fetch));
}

void Tiles::mark_saved(TileHead& head, bool saved) {
  if (head.form == Form::open) head.saved = saved;
  if (head.form != Form::packed || !head.storable || head.saved == saved) return;
  auto& packed = static_cast<Packed&>(head);
  std::pmr::list<Packed>& before = list_of(packed);
  packed.saved = saved;
  list_of(packed).splice(list_of(packed).end(), before, packed.place);
}

void Tiles::clear_closed(const std::function<void(const TileHead&)>& last_look) {
  for (std::pmr::list<Packed>* list : {&unsaved_, &saved_, &spilled_}) {
    for (std::size_t left = list->size(); left > 0; --left) {
      if (list->front().hash != 0) last_look(list->front());
      drop_code(list->front(), Form::packed, 0);
    }
  }
}

TileCounts Tiles::counts() const {
  constexpr std::size_t links = 2 * sizeof(void*);
  constexpr std::size_t open_bytes = links + sizeof(Tile) + sizeof(TileStamps) + sizeof(SoilProfile);
  const std::size_t packed = saved_.size() + unsaved_.size();
  return {open_.size(), packed, spilled_.size(),
          open_.size() * open_bytes + packed * (links + sizeof(Packed)) + code_bytes_};
}

void Tiles::tidy(double now, double pack_time, std::size_t memory_limit) {
  const double elapsed = now - std::exchange(now_, now);
  const std::size_t opened = std::exchange(opened_, 0);
  const auto due = [&] { return !open_.empty() && now - open_.front().used >= pack_time; };
  const auto full = [&] { return counts().bytes > memory_limit; };
  if (!due() && !full()) return;

  double budget = packs_per_call + packs_per_second * elapsed + 2 * static_cast<double>(opened);
  for (std::size_t unseen = open_.size(); budget > 0; budget -= light_work) {
    if (can_fetch_ && !saved_.empty() && full()) {
      drop_code(saved_.front(), Form::spilled, saved_.front().hash);
      continue;
    }
    if (unseen == 0 || (!due() && !full())) return;
    --unseen;
    if (Tile& tile = open_.front(); close(tile)) {
      budget -= 1;
    } else {
      use(tile);
    }
  }
}

}  // namespace dtc
