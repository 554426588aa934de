#pragma once

#include <deque>
#include <map>
#include <optional>

#include <dtc/dis/capture.hpp>

#include "adapters/dis/packet_file.hpp"

namespace dtc::dis {

/// Takes UDP datagrams out of captured frames, and joins their IP fragments.
class Unwrapper {
 public:
  explicit Unwrapper(std::uint16_t port) : port_(port) {}

  static bool knows_link(std::uint32_t link);
  /// The datagram that this packet holds or completes, if it is to our port.
  std::optional<std::vector<std::byte>> take(const Packet& packet, CaptureCounts& counts);
  /// Datagrams that still lack a fragment.
  std::size_t unfinished() const { return assemblies_.size(); }

 private:
  /// All of an IP packet's content, or a piece of it.
  struct Fragment {
    std::uint64_t key = 0;  ///< Of its addresses and identification.
    std::size_t offset = 0;
    bool last = true;
    Bytes bytes;
  };
  struct Assembly {
    std::uint64_t key = 0;
    double began = 0;
    std::map<std::size_t, std::vector<std::byte>> pieces;  ///< By offset.
    std::size_t size = 0;                                  ///< Zero until the last has come.
  };

  static std::optional<Fragment> in_ip(Bytes packet, CaptureCounts& counts);
  std::optional<std::vector<std::byte>> assemble(const Fragment& fragment, double time,
                                                 CaptureCounts& counts);
  std::optional<std::vector<std::byte>> in_udp(Bytes content, CaptureCounts& counts) const;

  std::uint16_t port_;
  std::deque<Assembly> assemblies_;
};

}  // namespace dtc::dis
