#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <dtc/dis/pdu.hpp>

namespace dtc::test {

/// A PDU of each type, with a different value in each field.
std::vector<dis::Pdu> sample_pdus(std::uint8_t version);

/// Datagrams and captures to start from.
std::vector<std::string> dis_seeds();

/// Reads the bytes as a datagram and as a capture, and returns how many PDUs it found. It throws if one that
/// is written and read again has changed.
std::size_t feed_dis(std::string_view input);

}  // namespace dtc::test
