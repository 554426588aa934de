#pragma once

#include "services/distribution/answerer.hpp"
#include "services/distribution/archive.hpp"
#include "services/distribution/asker.hpp"
#include "services/distribution/inbox.hpp"
#include "services/distribution/record_trade.hpp"

namespace dtc {

Status validate(const NetworkSettings& settings);
World world_of(const Ground& ground, std::string_view terrain_name, std::uint32_t exercise);
/// In microseconds. An empty command stands for the system's clock.
Result<std::uint64_t> read_time(const Clock& clock);

/// Words between an authority and its clients, which may be lost, late or repeated.
struct Note {
  std::uint64_t writer = 0;
  NetworkRole role = NetworkRole::peer;
  std::vector<std::byte> bytes;
};

/// What a client has sent its authority.
struct ClientPosts {
  std::uint64_t writer = 0;
  std::vector<StampedPost> posts;
};

/// Keeps the ground the same on all cores, over any transport, and in a store. For the driving thread unless
/// marked.
class Distribution {
 public:
  Distribution(Ground& ground, std::string_view terrain_name, NetworkSettings settings,
               const StorageSettings& storage = {});

  void set(Send command) { send_ = std::move(command); }
  void set(Receive command) { receive_ = std::move(command); }
  void set(Clock command) { clock_ = std::move(command); }
  void set(Save command) { archive_.set(std::move(command)); }
  void set(Load command) { archive_.set(std::move(command)); }
  Status set_interest(const Interest& interest);

  // A frame: `merge`, then `note` with what was published, then `advance`.

  /// Any thread.
  Status receive(std::span<const std::byte> message) { return inbox_.receive(message); }
  void merge(FirstError& errors);
  void note(std::span<const TileChange> changes) { replica_.note(changes); }
  /// Lets simulated time pass, and sends and saves if those are due.
  void advance(double step, FirstError& errors);
  /// Sends now, distant changes too.
  Status flush() { return send(true, infinity); }

  Status reset();
  Status reset(const Box2& area);
  Status save() { return save(true); }
  Status load(std::span<const std::byte> entry, Loading how);

  Records& records() { return records_; }
  const Records& records() const { return records_; }
  /// For a record that is written here and now.
  Result<Stamp> now() const;
  /// Takes the records back to a snapshot's. A client takes back only its own damage.
  void restore(std::span<const SharedRecord> earlier, Stamp now);

  // Between the cores of one server.

  /// Stamps the local changes now.
  Status stamp();
  /// Takes in posts of that epoch, as if from a store, and passes them on to the peers.
  Status adopt(std::uint64_t epoch, std::span<const StampedPost> posts);

  // Between an authority and its clients. Each `merge` replaces what has arrived.

  /// Queues at most `note_size` bytes for the next send, to one peer or to all.
  void post_note(std::vector<std::byte> bytes, std::uint64_t to = 0);
  std::size_t note_size() const { return outbox_.capacity() - 4; }
  std::vector<Note> take_notes() { return std::exchange(notes_, {}); }
  std::vector<ClientPosts> take_reports() { return std::exchange(reports_, {}); }
  /// Merges a client's posts with their own stamps, and passes them on.
  Status confirm(std::span<const StampedPost> posts);
  /// Has our own values sent wherever a client's would win.
  Status overrule(std::span<const StampedPost> posts) { return replica_.overrule(posts); }
  /// The live one.
  std::optional<std::uint64_t> authority() const;

  std::uint64_t writer() const { return settings_.writer; }
  std::uint64_t epoch() const { return replica_.epoch(); }
  std::size_t unsent_tiles() const;
  std::size_t unsaved_tiles() const { return replica_.unsaved_tiles() + archive_.unsaved_records(); }
  Traffic traffic() const;
  /// Any thread.
  std::vector<Peer> peers() const { return peers_.get(); }

 private:
  /// In microseconds.
  Result<std::uint64_t> read_clock() const { return read_time(Clock{clock_}); }
  /// The latest of any post or record.
  std::uint64_t time() const { return std::max(replica_.time(), records_.time()); }
  void review_peers();
  Status rewrite(const Message& entry, Loading how);
  /// Why a sound message of our world cannot be used; empty if it can.
  std::string objection(const Message& message, std::uint64_t clock) const;
  void hear(Message& message, std::uint64_t clock, FirstError& errors);
  void follow_epoch(const Message& message, const Member& member);
  void begin_epoch(std::uint64_t epoch);
  Status take_posts(const Message& message, std::uint64_t clock);
  /// Whether there are rounds.
  bool speaks() const { return send_ || replica_.delays() || !roster_.members().empty(); }
  /// A round, in an update of `step` seconds.
  Status send(bool everything, double step);
  /// When there are too many changes for one update, each update takes its share.
  Status send_between_rounds(double step);
  Status stamp_share(std::uint64_t clock, double step);
  void send_share(bool distant_too, double step);
  void send_heartbeat(std::uint64_t clock, bool anyway);
  Status save(bool all);
  Status refuse_client(std::string_view what) const;

  NetworkSettings settings_;
  World world_;
  Send send_;
  Receive receive_;
  Clock clock_;

  Replica replica_;
  Records records_;
  Archive archive_;
  Inbox inbox_;
  Roster roster_;
  Outbox outbox_;
  Asker asker_{replica_, roster_, outbox_, settings_};
  Answerer answerer_{replica_, outbox_};
  RecordTrade trade_{records_, roster_, outbox_, settings_};
  PostBox wanted_region_ = all_tiles;
  PostBox near_ = all_tiles;

  // In simulated seconds.
  double now_ = 0;
  double last_send_ = 0;
  double last_distant_ = 0;
  double last_heartbeat_ = -infinity;
  double last_change_ = 0;  // Of either digest.
  std::uint64_t digest_ = 0;
  std::uint64_t records_digest_ = 0;
  bool has_news_ = false;  // That the next heartbeat should not wait with.
  bool said_settled_ = true;
  std::uint64_t rounds_ = 0;
  std::size_t distant_backlog_ =
      0;  // The most tiles that have waited, while they are being spread over updates.

  std::vector<Message> notes_out_;
  std::vector<Note> notes_;
  std::vector<ClientPosts> reports_;
  std::uint64_t received_ = 0;
  Shared<std::vector<Peer>> peers_;
};

}  // namespace dtc
