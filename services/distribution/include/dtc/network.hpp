#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <dtc/command.hpp>

namespace dtc {

/// No message is longer, sent or received.
inline constexpr std::size_t max_message_size = 65'000;
inline constexpr std::size_t max_message_posts = 16'384;

struct NetworkSettings {
  std::uint32_t exercise = 1;       ///< Messages of other exercises are refused.
  double send_interval = 0.1;       ///< s of simulated time between sends; 0 sends every frame.
  std::size_t message_size = 1200;  ///< The longest message to send, in bytes, from 256 up.
  double max_clock_lead = 600;      ///< s by which a peer's clock may be ahead of ours.
  std::uint64_t writer = 0;         ///< Tells this core from its peers. 0 draws a new number at each start.
  std::size_t max_inbox = 64U << 20U;  ///< Bytes that decoded messages may fill until the next update.
};

/// Carries one message to the peers. If it fails, the posts in it are sent again later.
DTC_COMMAND(Send, "send", std::span<const std::byte>);

/// Gives one message that has arrived, or leaves the buffer empty. It is called until it does that.
DTC_COMMAND(Receive, "receive", std::vector<std::byte>&);

/// Gives the exercise's time in seconds, from zero up, which orders the writes of different peers.
DTC_COMMAND(Clock, "clock", double&);

}  // namespace dtc
