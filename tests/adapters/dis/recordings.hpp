#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <dtc/dis/capture.hpp>
#include <dtc/dis/pdu.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"

namespace dtc::test {

/// A number in so many bytes, big-endian.
std::string big(std::uint64_t value, int size);
std::string text_of(std::span<const std::byte> bytes);
std::string bytes_of(const dis::Pdu& pdu);

/// A UDP header and its payload.
std::string in_udp(const std::string& payload, int port = 3000);
/// `place` holds the fragment's flags and offset.
std::string in_ipv4(const std::string& content, int place = 0, int protocol = 17);
/// A big-endian pcap file with a frame every `interval` seconds.
std::string pcap_of_frames(const std::vector<std::string>& frames, int link, double interval = 1);
std::string pcap_of(const std::vector<std::string>& datagrams, double interval = 1);

std::vector<dis::Datagram> all_in(dis::Capture capture);

/// What tshark prints about a file.
std::string tshark(const std::filesystem::path& file, std::vector<std::string> options);
/// Checks that tshark finds nothing malformed, and reads the first PDU of each datagram as we do. Returns how
/// many PDUs were compared.
std::size_t compare_with_tshark(const std::filesystem::path& file);

}  // namespace dtc::test
