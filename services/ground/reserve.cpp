#include "services/ground/reserve.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

namespace dtc {
namespace {

struct SizeClass {
  std::size_t number;
  std::size_t bytes;
};

/// Eight to an octave, in multiples of 16 bytes.
SizeClass class_of(std::size_t bytes) {
  const std::size_t shift = std::max<std::size_t>(std::bit_width(bytes), 8) - 4;
  const std::size_t steps = (bytes >> shift) + 1;
  return {8 * (shift - 4) + steps, steps << shift};
}

}  // namespace

void* Reserve::do_allocate(std::size_t bytes, std::size_t /*alignment*/) {
  const SizeClass size = class_of(bytes);
  if (Spare*& spare = spares_[size.number]) return std::exchange(spare, spare->next);
  if (size.bytes > block_.size() - used_) return ::operator new(bytes);
  return &block_[std::exchange(used_, used_ + size.bytes)];
}

void Reserve::do_deallocate(void* memory, std::size_t bytes, std::size_t /*alignment*/) {
  const std::less<const void*> before;
  if (before(memory, block_.data()) || !before(memory, block_.data() + used_)) {
    ::operator delete(memory);
    return;
  }
  Spare*& spare = spares_[class_of(bytes).number];
  spare = new (memory) Spare{spare};
}

}  // namespace dtc
