#pragma once

#include <cstddef>
#include <vector>

#include "services/base/text.hpp"

namespace dtc::ctdb {

/// What an allocator adds to each block, about.
inline constexpr std::size_t block_overhead = 16;

template <class T>
std::size_t bytes_in(const std::vector<T>& items) {
  return items.capacity() == 0 ? 0 : items.capacity() * sizeof(T) + block_overhead;
}

/// The memory that a store may still take.
class Allowance {
 public:
  Allowance(std::size_t limit, std::size_t used) : limit_(limit), used_(used) {}

  /// Fails if `what`, growing by so many bytes, would pass the limit.
  Status check(std::string_view what, double growth) const {
    const double total = static_cast<double>(used_) + growth;
    if (growth <= 0 || total <= static_cast<double>(limit_)) return {};
    return fail(ErrorCode::limit_exceeded,
                {what, " would bring the store to ", static_cast<std::uint64_t>(std::min(total, 1e19)),
                 " bytes, and its memory_limit is ", limit_});
  }
  Allowance after(std::size_t growth) const { return {limit_, used_ + growth}; }

 private:
  std::size_t limit_;
  std::size_t used_;
};

}  // namespace dtc::ctdb
