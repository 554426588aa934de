#pragma once

// The peers of a live exercise, for people to read.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <dtc/core.hpp>

namespace dtc::cli {

/// s in which every peer should be heard: two heartbeats, and a little more.
inline constexpr double roll_call_time = 2.5;

/// A simulator that shares our ground, and not a controller or a refused core.
bool is_member(const Peer& peer);

std::string_view name_of(NetworkRole role);
std::string_view name_of(Agreement agreement);
std::string number_of(const Peer& peer);
/// Bytes that could steer a terminal, or are not plain letters, become `\xNN`.
std::string printable(std::string_view text);
/// Each one's name, number and state, on one line.
std::string listed(std::span<const Peer> peers);
std::string peer_table(std::span<const Peer> peers);

/// A warning for each refused simulator.
std::vector<std::string> refusals(std::span<const Peer> peers);

}  // namespace dtc::cli
