#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include <dtc/network.hpp>

namespace dtc::test {

/// One message, datagram or parcel.
struct Packet {
  std::uint8_t source = 0;  ///< Who sent it, as the capture's maker numbers them.
  std::vector<std::byte> bytes;
};

using Capture = std::vector<Packet>;

/// Each packet is its source in one byte, its size in three, the lowest first, and its bytes.
void write_capture(const std::filesystem::path& path, const Capture& capture);
Capture read_capture(const std::filesystem::path& path);

/// Appends what is sent.
Send into(Capture& capture, std::uint8_t source = 0);

}  // namespace dtc::test
