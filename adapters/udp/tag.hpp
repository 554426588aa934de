#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <dtc/udp/key.hpp>

namespace dtc::udp {

inline constexpr std::size_t tag_size = 16;

/// Must succeed before the calls below.
Status start_sodium();
void append_tag(const Key& key, std::vector<std::byte>& message);
/// Whether a datagram ends in the tag of all that comes before.
bool is_authentic(const Key& key, std::span<const std::byte> datagram);

}  // namespace dtc::udp
