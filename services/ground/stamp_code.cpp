#include "services/ground/stamp_code.hpp"

namespace dtc {
namespace {

struct StampScales {
  Scale high_time;
  Scale low_time{18};
  Scale writer;
};

}  // namespace

void write_stamps(BitWriter& out, const StampList& table, Stamp& last) {
  Scale count(2);
  StampScales scales;
  out.put(table.size - 1, count);
  for (std::uint32_t i = 0; i < table.size; last = table[i++]) {
    const std::uint64_t step = folded(table.times[i] - last.time);
    out.put(static_cast<std::uint32_t>(step >> 32U), scales.high_time);
    out.put(low_bits(step, 32), scales.low_time);
    const std::uint64_t writer = table.writers[i];
    std::uint32_t back = 1;
    while (back <= i && table.writers[i - back] != writer) ++back;
    out.put(writer == last.writer ? 0 : back, scales.writer);
    if (writer == last.writer || back <= i) continue;
    out.put(low_bits(writer, 32), 32);
    out.put(static_cast<std::uint32_t>(writer >> 32U), 32);
  }
}

bool read_stamps(BitReader& in, std::size_t posts, StampList& table, Stamp& last) {
  Scale count(2);
  StampScales scales;
  const std::uint32_t highest = in.get(count);
  if (highest >= posts) return false;
  for (std::uint32_t i = 0; i <= highest; last = table[i++]) {
    const std::uint64_t high = in.get(scales.high_time);
    table.times[i] = last.time + unfolded(high << 32U | in.get(scales.low_time));
    const std::uint32_t back = in.get(scales.writer);
    if (back > i + 1) return false;
    if (back <= i) {
      table.writers[i] = back == 0 ? last.writer : table.writers[i - back];
    } else {
      const std::uint64_t low = in.get(32);
      table.writers[i] = low | std::uint64_t{in.get(32)} << 32U;
    }
  }
  table.size = highest + 1;
  return true;
}

}  // namespace dtc
