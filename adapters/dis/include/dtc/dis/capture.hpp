#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <dtc/network.hpp>

namespace dtc::dis {

struct Datagram {
  double time = 0;  ///< s after the first datagram that was taken.
  std::vector<std::byte> bytes;
};

struct CaptureCounts {
  std::uint64_t packets = 0;
  std::uint64_t datagrams = 0;
  std::uint64_t other_traffic = 0;  ///< Packets that are not UDP, or datagrams to another port.
  std::uint64_t incomplete = 0;     ///< Cut short by the capture, or with a fragment missing.
  bool truncated = false;           ///< The file ends within a record.
};

/// The UDP datagrams of a pcap or pcapng file, which it reads as it goes. Copies are the same reader, for one
/// thread at a time.
class Capture {
 public:
  /// Takes the datagrams to one port, or to any if that is zero.
  static Result<Capture> open(const std::filesystem::path& path, std::uint16_t port = 0);
  /// Errors call it `name`.
  static Result<Capture> open(std::unique_ptr<std::istream> stream, std::string name, std::uint16_t port = 0);

  /// Nothing at the end. After an error, it is at the end.
  Result<std::optional<Datagram>> next();

  /// Replays it: the command gives the datagrams up to the time that `advance_to` last set, at first zero.
  Receive receive() const;
  void advance_to(double time);
  /// Whether the last datagram has been given, and one more asked for.
  bool ended() const;

  CaptureCounts counts() const;

 private:
  struct State;
  explicit Capture(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

}  // namespace dtc::dis
