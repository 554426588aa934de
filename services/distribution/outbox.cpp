#include "services/distribution/outbox.hpp"

namespace dtc {
namespace {

constexpr std::size_t remembered_messages = 256;

}  // namespace

void Outbox::open(Send send, double seconds, bool in_haste) {
  send_ = std::move(send);
  header_.in_haste = in_haste;
  const double rate = settings_.max_bandwidth;
  // What a quiet spell saves up is no more than one round's worth.
  allowance_ = rate == infinity
                   ? infinity
                   : std::min(allowance_ + rate * seconds, rate * std::max(settings_.send_interval, 0.1));
}

Status Outbox::close() {
  send_ = {};
  return std::exchange(failure_, {});
}

Message Outbox::blank(std::uint64_t to) const {
  Message message = header_;
  message.epoch = replica_.epoch();
  message.to = to;
  return message;
}

bool Outbox::transmit(const Address& address) {
  if (failure_) failure_ = send_(bytes_, address);
  if (!failure_) return false;
  allowance_ -= static_cast<double>(bytes_.size());
  ++traffic_.messages_sent;
  traffic_.bytes_sent += bytes_.size();
  return true;
}

bool Outbox::send(const Message& message) {
  encode(message, {}, settings_.message_size, bytes_);
  return transmit({message.to});
}

std::optional<Zone> Outbox::zone_of(TileIndex tile) const {
  if (settings_.zone_cells == 0) return std::nullopt;
  const CellIndex cell = cell_of(replica_.ground().grid(), post_of(tile, 0));
  return Zone{floor_div(cell.x, settings_.zone_cells), floor_div(cell.y, settings_.zone_cells)};
}

std::vector<TileIndex> Outbox::choose(const PostSet& set, std::span<const PostBox> areas, TileIndex from,
                                      std::size_t most) const {
  constexpr double least_tile_size = 16;  // Bytes.
  const double room = std::min(static_cast<double>(most), has_room() ? allowance_ / least_tile_size : 0);
  std::vector<TileIndex> tiles;
  auto next = set.lower_bound(from);
  for (std::size_t i = 0; i < set.size() && static_cast<double>(tiles.size()) < room; ++i, ++next) {
    if (next == set.end()) next = set.begin();
    const PostIndex post = post_of(next->first, 0);
    if (std::ranges::any_of(areas, [&](const PostBox& area) { return contains(area, post); }))
      tiles.push_back(next->first);
  }
  return tiles;
}

void Outbox::take(PostSet& set, TileIndex tile, std::vector<StampedPost>& posts) {
  const auto entry = set.find(tile);
  failure_ = replica_.ground().stamped_posts(tile, posts, entry->second);
  if (failure_) set.erase(entry);
}

std::size_t Outbox::send_some(std::span<const StampedPost> posts, Kind kind, const Address& address) {
  Message message = blank();
  // A repeat has no number, or each loss of one would call for another.
  if (kind == Kind::fresh) message.sequence = sequence_ + 1;
  if (kind == Kind::whole) {
    for_each_tile_run(posts, [&](TileIndex tile, std::span<const StampedPost> /*run*/) {
      message.wholes.push_back(replica_.digests().sum(node_of(tile)));
    });
  }
  const std::size_t packed = encode(message, posts, settings_.message_size, bytes_);
  if (!transmit(address)) return 0;
  traffic_.posts_sent += packed;
  if (kind == Kind::fresh) {
    ++sequence_;
    auto& sent = history_.emplace_back();
    for_each_tile_run(posts.first(packed), [&](TileIndex tile, std::span<const StampedPost> run) {
      sent.emplace_back(tile, mask_of(run));
    });
    next_fresh_ = after(sent.back().first);
    if (history_.size() > remembered_messages) history_.pop_front();
  }
  return packed;
}

void Outbox::send_posts(PostSet& set, std::vector<TileIndex> tiles, Kind kind, std::uint64_t to) {
  if (settings_.zone_cells != 0 && allowance_ == infinity)
    std::ranges::sort(tiles, {}, [&](TileIndex tile) { return std::pair(*zone_of(tile), tile); });
  const std::size_t enough = std::min(2 * settings_.message_size, max_message_posts);  // To fill a message.
  std::vector<StampedPost> posts;
  std::size_t sent = 0;  // Of those.
  Address address{to};
  for (auto next = tiles.begin(); has_room() && (next != tiles.end() || sent < posts.size());) {
    if (sent == posts.size()) address.zone = zone_of(*next);
    if (sent >= enough)
      posts.erase(posts.begin(), posts.begin() + static_cast<std::ptrdiff_t>(std::exchange(sent, 0)));
    for (; failure_ && next != tiles.end() && posts.size() - sent < enough && zone_of(*next) == address.zone;
         ++next)
      take(set, *next, posts);
    if (sent < posts.size()) sent += send_some(std::span(posts).subspan(sent), kind, address);
  }
  for_each_tile_run(std::span(posts).subspan(sent),
                    [&](TileIndex tile, std::span<const StampedPost> run) { set[tile] |= mask_of(run); });
}

void Outbox::send_changes(std::span<const PostBox> areas) {
  send_posts(fresh_, choose(fresh_, areas, next_fresh_), Kind::fresh);
  send_posts(repeats_, choose(repeats_), Kind::repeat);
}

void Outbox::send_distant(std::size_t most) {
  std::vector<TileIndex> tiles = choose(fresh_, {&all_tiles, 1}, next_distant_, most);
  if (!tiles.empty()) next_distant_ = after(tiles.back());
  send_posts(fresh_, std::move(tiles), Kind::fresh);
}

void Outbox::repeat(std::span<const std::uint64_t> sequences) {
  for (const std::uint64_t sequence : sequences.first(std::min(sequences.size(), remembered_messages))) {
    if (sequence > sequence_ || sequence_ - sequence >= history_.size()) continue;
    for (const auto& [tile, mask] : history_[history_.size() - 1 - (sequence_ - sequence)])
      repeats_[tile] |= mask;
  }
}

void Outbox::send_wholes(PostSet& tiles, std::uint64_t to) {
  send_posts(tiles, choose(tiles), Kind::whole, to);
}

void Outbox::clear() {
  fresh_.clear();
  repeats_.clear();
  history_.clear();
}

}  // namespace dtc
