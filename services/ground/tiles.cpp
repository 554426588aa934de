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
    const Stamp stamp = tile.stamp(slot);
    if (stamp != Stamp{} || tile.posts[slot] != Post{})
      posts.emplace_back(post_of(tile.index, slot), tile.posts[slot], stamp);
  }
}

bool is_stamped(const StampedPost& post) {
  return post.stamp != Stamp{};
}

bool in_use(const Tile& tile, double now) {
  return tile.pins > 0 || tile.unshown > 0 || tile.listed || now < tile.expected_until ||
         (tile.ever_delayed && tile.posts != tile.published);
}

}  // namespace

void Tiles::enter(TileIndex index, TileHead* head) {
  const CellIndex at = cell_of(index);
  const Lock held = lock();
  Cell* cell = cells_.find(at);
  if (!cell) cell = &cells_.add(at, {std::pmr::vector<TileHead*>(cell_tiles_ * cell_tiles_, memory_)});
  auto& [tiles, count] = *cell;
  const TileHead* before = std::exchange(tiles[place_in(at, index)], head);
  count += (head ? 1 : 0) - (before ? 1 : 0);
  if (count == 0) cells_.erase(at);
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
  const Result<Code> kept = head ? code(*head) : Code{};
  if (!kept) return kept.error();
  gathered_.clear();
  decode(index, *kept, gathered_);
  // It is filled apart, so that nothing has changed if memory runs out.
  std::pmr::list<Tile> made(memory_);
  Tile& tile = made.emplace_back(head ? *head : TileHead{index}, memory_);
  tile.form = Form::open;
  tile.place = made.begin();
  tile.used = now_;
  tile.ever_written = !gathered_.empty();
  tile.code.assign(kept->begin(), kept->end());
  for (const StampedPost& each : gathered_)
    tile.posts[slot_of(each.index)] = tile.published[slot_of(each.index)] = each.post;
  if (std::ranges::any_of(gathered_, is_stamped)) tile.stamps = std::make_unique<TileStamps>(gathered_);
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
  if (tile.code.empty()) gather(tile, gathered_);
  if (gathered_.empty() && tile.code.empty() && empty(tile.changed) && !tile.unstamped.any()) {
    enter(tile.index, nullptr);
  } else {
    CodeBuffer buffer;
    const std::span<const std::byte> code = tile.code.empty() ? encode(gathered_, buffer) : tile.code;
    TileHead head = tile;
    head.form = Form::packed;
    if (tile.code.empty()) head.storable = !code.empty() && std::ranges::all_of(gathered_, is_stamped);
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

Status Tiles::stamped_posts(const TileHead& head, const PostMask& wanted,
                            std::vector<StampedPost>& posts) const {
  if (head.form == Form::open) {
    const auto& tile = static_cast<const Tile&>(head);
    wanted.for_each([&](std::int32_t slot) {
      if (const Stamp stamp = tile.stamp(slot); stamp != Stamp{})
        posts.emplace_back(post_of(tile.index, slot), tile.posts[slot], stamp);
    });
    return {};
  }
  const Result<Code> coded = code(head);
  if (!coded) return coded.status();
  std::ranges::copy_if(decode(head.index, *coded), std::back_inserter(posts), [&](const StampedPost& post) {
    return is_stamped(post) && wanted.test(slot_of(post.index));
  });
  return {};
}

Result<Tiles::Code> Tiles::stamped_code(const TileHead& head) const {
  if (head.form != Form::open && head.storable) return code(head);
  std::vector<StampedPost> posts;
  posts.reserve(tile_posts);
  if (Status status = stamped_posts(head, PostMask::all(), posts); !status) return status.error();
  return encode(posts);
}

Result<Tiles::Code> Tiles::code(const TileHead& head) const {
  if (head.form == Form::open) {
    std::vector<StampedPost> posts;
    gather(static_cast<const Tile&>(head), posts);
    return encode(posts);
  }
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
      list->front().unstamped = {};
      list->front().awaits_saving = false;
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
