#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace dtc {

/// CRC-32C, as in iSCSI.
std::uint32_t checksum(std::span<const std::byte> bytes);

}  // namespace dtc
