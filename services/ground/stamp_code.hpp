#pragma once

// A patch's list of stamps, as both of its codes hold it. `last` moves on to the list's last.

#include "services/ground/bits.hpp"
#include "services/ground/stamps.hpp"

namespace dtc {

void write_stamps(BitWriter& out, const StampList& table, Stamp& last);
/// False if there are more than posts, or the bits make no sense.
bool read_stamps(BitReader& in, std::size_t posts, StampList& table, Stamp& last);

}  // namespace dtc
