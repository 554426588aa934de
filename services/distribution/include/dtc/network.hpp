#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <dtc/command.hpp>
#include <dtc/geometry.hpp>
#include <dtc/grid.hpp>

namespace dtc {

/// No message is longer, sent or received.
inline constexpr std::size_t max_message_size = 65'000;
inline constexpr std::size_t max_message_posts = 16'384;
inline constexpr std::size_t max_peers = 1024;

enum class NetworkRole : std::uint8_t {
  peer = 0,       ///< One of equals.
  authority = 1,  ///< The one core whose ground counts. It checks its clients' ruts, and moves their soil.
  client = 2,     ///< Of an authority.
  /// Joins either kind of exercise to watch, reset or restore it. An authority takes its word.
  controller = 3,
};

struct NetworkSettings {
  std::uint32_t exercise = 1;       ///< Messages of other exercises are refused.
  double send_interval = 0.1;       ///< s of simulated time between sends; 0 sends every frame.
  std::size_t message_size = 1200;  ///< The longest message to send, in bytes, from 256 up.
  double max_clock_lead = 600;      ///< s by which a peer's clock may be ahead of ours.
  std::uint64_t writer = 0;         ///< Tells this core from its peers. 0 draws a new number at each start.
  std::size_t max_inbox = 64U << 20U;  ///< Bytes that decoded messages may fill until the next update.
  std::string name;                    ///< For the peers' lists, up to 32 bytes.
  NetworkRole role = NetworkRole::peer;
  double max_bandwidth = infinity;  ///< Bytes to send per simulated second, from 2,000 up.
  double distant_interval = 2;      ///< s between sends of ground that is near no peer.
  /// s by the `Clock` from a change until queries and views see it, on every core that has the same delay.
  double delay = 0;
  std::int32_t zone_cells = 0;  ///< If set, a message's posts lie in one square zone, so many cells wide.
  double max_report_depth = 1;  ///< m of compaction beyond which an authority believes no client.
  bool allow_control = true;    ///< Whether an authority takes a controller's word.
};

/// The ground that a core wants to hear of.
struct Interest {
  Box2 region =
      everywhere;  ///< It takes the cells that touch this, and catches up on those that are new to it.
  Box2 nearby = everywhere;  ///< Outside this, it is content with `distant_interval`.
};

/// Zone (x, y) holds the cells from (x, y) * zone_cells up to, and without, those of the next zones.
struct Zone {
  std::int32_t x = 0;
  std::int32_t y = 0;
  friend auto operator<=>(const Zone&, const Zone&) = default;
};

/// Who needs a message. A transport may ignore this, and give every message to all.
struct Address {
  std::uint64_t to = 0;      ///< The writer of the one peer that does, or else zero.
  std::optional<Zone> zone;  ///< Where its posts lie, if it has any and `zone_cells` is set.
};

enum class Agreement : std::uint8_t {
  unknown,  ///< It has not yet said what it holds.
  differs,  ///< It may hold something that we lack.
  behind,   ///< We hold all of its ground that interests us; but more, or another region.
  agreed,   ///< Its ground was equal to ours when it last spoke, and ours has not changed since.
  refused,
};

/// Another core that was heard in the last minute of simulated time.
struct Peer {
  std::uint64_t writer = 0;
  std::string name;  ///< As it gave it: any bytes.
  NetworkRole role = NetworkRole::peer;
  Agreement agreement = Agreement::unknown;
  std::string refusal;                 ///< Why its messages are refused.
  double silence = 0;                  ///< s since it was last heard.
  std::optional<double> lag;           ///< s: half of a round trip, once one has been made.
  std::optional<double> clock_offset;  ///< s by which its clock is ahead of ours.
  std::uint64_t messages_lost = 0;     ///< Of its changes, by their numbers.
};

/// Carries one message to the peers. It may be lost, late, or arrive twice. If this fails, the posts in it
/// are sent again later.
DTC_COMMAND(Send, "send", std::span<const std::byte>, const Address&);

/// Gives one message that has arrived, or leaves the buffer empty. It is called until it does that.
DTC_COMMAND(Receive, "receive", std::vector<std::byte>&);

/// Gives the exercise's time in seconds, from zero up, which orders the writes of different peers.
DTC_COMMAND(Clock, "clock", double&);

/// What a client says that its wheel, track or foot has done to a post.
struct RutReport {
  std::uint64_t writer = 0;
  PostIndex post;
  double press = 0;  ///< m by which the authority will compact it. The command may lower this, or zero it.
};

/// Lets an authority's host check its clients' reports, after the core's own checks.
DTC_COMMAND(CheckReports, "check reports", std::span<RutReport>);

}  // namespace dtc
