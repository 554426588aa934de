#pragma once

#include <cstdint>
#include <vector>

#include <dtc/dis/pdu.hpp>

namespace dtc::test {

/// A PDU of each type, with a different value in each field.
std::vector<dis::Pdu> sample_pdus(std::uint8_t version);

}  // namespace dtc::test
