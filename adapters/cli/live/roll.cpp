#include "adapters/cli/live/roll.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace dtc::cli {
namespace {

/// Whether it starts with the UTF-8 of U+00C0 to U+04FF: Latin, Greek and Cyrillic, and no controls.
bool starts_with_letter(std::string_view text) {
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
  return text.size() >= 2 && byte(0) >= 0xC3 && byte(0) <= 0xD3 && byte(1) >= 0x80 && byte(1) <= 0xBF;
}

std::string milliseconds(const std::optional<double>& seconds) {
  return seconds ? fmt::format("{} ms", std::llround(*seconds * 1000)) : "-";
}

std::string label(const Peer& peer) {
  return fmt::format("'{}' ({})", printable(peer.name), number_of(peer));
}

}  // namespace

bool is_member(const Peer& peer) {
  return peer.role != NetworkRole::controller && peer.agreement != Agreement::refused;
}

std::string_view name_of(NetworkRole role) {
  constexpr std::array names{"peer", "authority", "client", "controller"};
  return names.at(static_cast<std::size_t>(role));
}

std::string_view name_of(Agreement agreement) {
  constexpr std::array names{"unknown", "differs", "behind", "agreed", "refused"};
  return names.at(static_cast<std::size_t>(agreement));
}

std::string number_of(const Peer& peer) {
  return fmt::format("{:016x}", peer.writer);
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = starts_with_letter(text) ? 2 : 1;
    const bool plain = length == 2 || (text[0] >= ' ' && text[0] <= '~' && text[0] != '\\');
    shown += plain ? std::string(text.substr(0, length))
                   : fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    text.remove_prefix(length);
  }
  return shown;
}

std::string listed(std::span<const Peer> peers) {
  std::vector<std::string> items;
  for (const Peer& peer : peers) {
    const bool silent = peer.silence > roll_call_time;
    items.push_back(
        label(peer) + ": " +
        (silent ? fmt::format("silent for {:.0f} s", peer.silence) : std::string(name_of(peer.agreement))));
  }
  return fmt::format("{}", fmt::join(items, ", "));
}

std::string peer_table(std::span<const Peer> peers) {
  std::size_t width = 4;
  for (const Peer& peer : peers) width = std::max(width, printable(peer.name).size());
  constexpr std::string_view row = "{:<{}}  {:<16}  {:<10}  {:>7}  {:>12}  {:>7}  {:>5}  {}\n";
  std::string table =
      fmt::format(row, "name", width, "writer", "role", "lag", "clock offset", "silence", "lost", "ground");
  for (const Peer& peer : peers) {
    const std::string reason = peer.refusal.empty() ? "" : ": " + printable(peer.refusal);
    table += fmt::format(row, printable(peer.name), width, number_of(peer), name_of(peer.role),
                         milliseconds(peer.lag), milliseconds(peer.clock_offset),
                         fmt::format("{:.1f} s", peer.silence), peer.messages_lost,
                         std::string(name_of(peer.agreement)) + reason);
  }
  return table;
}

std::vector<std::string> refusals(std::span<const Peer> peers) {
  std::vector<std::string> found;
  for (const Peer& peer : peers) {
    if (peer.agreement == Agreement::refused && peer.role != NetworkRole::controller)
      found.push_back(fmt::format("{} is refused: {}", label(peer), printable(peer.refusal)));
  }
  return found;
}

}  // namespace dtc::cli
