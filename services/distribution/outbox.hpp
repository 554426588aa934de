#pragma once

#include <deque>

#include "services/distribution/codec.hpp"
#include "services/distribution/replica.hpp"

namespace dtc {

struct Traffic {
  std::uint64_t posts_sent = 0;
  std::uint64_t bytes_sent = 0;
  std::uint64_t messages_sent = 0;
  std::uint64_t messages_received = 0;
  std::uint64_t messages_refused = 0;
};

/// Turns what is to be said into messages, within the cap on bandwidth.
class Outbox {
 public:
  /// `header` says who sends.
  Outbox(const Replica& replica, const NetworkSettings& settings, Message header)
      : replica_(replica), settings_(settings), header_(std::move(header)) {}

  /// Starts a round of sending, so many seconds after the last. In haste, it spends bytes to save time.
  void open(Send send, double seconds, bool in_haste);
  /// Ends it, with the failure that cut it short, if any.
  Status close();
  /// Whether more may be sent in this round.
  bool has_room() const { return allowance_ > 0 && static_cast<bool>(failure_); }
  /// Bytes that a message has besides its envelope.
  std::size_t capacity() const { return settings_.message_size - envelope_size; }

  /// To be filled in.
  Message blank(std::uint64_t to = 0) const;
  /// Sends a message without posts, whatever the cap. Returns whether the command took it.
  bool send(const Message& message);

  /// The local changes that have yet to be sent.
  PostSet& fresh() { return fresh_; }
  std::size_t unsent_tiles() const { return fresh_.size(); }
  /// Sends those of them that touch one of the areas, and all that a peer has missed.
  void send_changes(std::span<const PostBox> areas);
  /// Sends up to so many tiles of them, wherever they are, in turn.
  void send_distant(std::size_t most);
  /// Queues the posts of recent messages to be sent again.
  void repeat(std::span<const std::uint64_t> sequences);
  /// Sends whole tiles, with their digests, and leaves in the set those for which there was no room.
  void send_wholes(PostSet& tiles, std::uint64_t to);
  /// Forgets all posts.
  void clear();

  std::uint64_t sequence() const { return sequence_; }
  const Traffic& traffic() const { return traffic_; }

 private:
  enum class Kind : std::uint8_t { fresh, repeat, whole };

  std::optional<Zone> zone_of(TileIndex tile) const;
  void send_posts(PostSet& set, std::vector<TileIndex> tiles, Kind kind, std::uint64_t to = 0);
  /// The tiles to try in this round, in order from one of them and round again.
  std::vector<TileIndex> choose(const PostSet& set, std::span<const PostBox> areas = {&all_tiles, 1},
                                TileIndex from = first_of_tiles, std::size_t most = SIZE_MAX) const;
  /// Moves a tile's posts from the set to the end of the list.
  void take(PostSet& set, TileIndex tile, std::vector<StampedPost>& posts);
  /// Sends the first of the posts, and returns how many.
  std::size_t send_some(std::span<const StampedPost> posts, Kind kind, const Address& address);
  bool transmit(const Address& address);

  const Replica& replica_;
  const NetworkSettings& settings_;
  Message header_;
  Send send_;
  Status failure_;
  double allowance_ = 0;  // Bytes. One message may overdraw it.

  PostSet fresh_;
  PostSet repeats_;
  TileIndex next_fresh_;  // Under a cap, the tiles take turns.
  TileIndex next_distant_;
  std::uint64_t sequence_ = 0;
  std::deque<std::vector<std::pair<TileIndex, PostMask>>>
      history_;  // The posts of the last messages of fresh changes.
  Traffic traffic_;
  std::vector<std::byte> bytes_;
};

}  // namespace dtc
