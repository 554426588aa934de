#pragma once

#include <mutex>
#include <vector>

#include "capi/twin.hpp"

namespace dtc::capi {

/// The memory in which one command lays out arrays for the host. It is kept, so a warm command allocates
/// nothing, and calls that overlap get a block each.
class Scratch {
  using Block = std::vector<std::byte>;

 public:
  /// One call's block. Arrays are laid end to end, each item `stride` bytes after the last.
  class Lease {
   public:
    Lease(Scratch& scratch, std::size_t bytes) : scratch_(scratch), block_(scratch.borrow_block()) {
      if (block_.size() < bytes) block_.resize(bytes);
    }
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease() { scratch_.give_back(std::move(block_)); }

    /// Each item is what `convert` makes of one of `all`.
    template <class Own, class Convert>
    auto* lay_out(std::span<Own> all, std::size_t stride, const Convert& convert) {
      using C = decltype(convert(all[0]));
      std::byte* const first = block_.data() + used_;
      used_ += all.size() * stride;
      for (std::size_t i = 0; i < all.size(); ++i) {
        const C item = convert(all[i]);
        if constexpr (Sized<C>) {
          write_bytes(item, first + i * stride, stride);
        } else {
          std::memcpy(first + i * stride, &item, sizeof item);
        }
      }
      return reinterpret_cast<C*>(first);
    }

    template <class Own>
    auto* lay_out(std::span<Own> all, std::size_t stride) {
      return lay_out(all, stride, [](const Own& own) { return to_c(own); });
    }

   private:
    Scratch& scratch_;
    Block block_;
    std::size_t used_ = 0;
  };

 private:
  Block borrow_block() {
    const std::scoped_lock lock(mutex_);
    if (spare_.empty()) {
      spare_.reserve(++blocks_);  // So that giving it back cannot fail.
      return {};
    }
    Block block = std::move(spare_.back());
    spare_.pop_back();
    return block;
  }

  void give_back(Block block) {
    const std::scoped_lock lock(mutex_);
    spare_.push_back(std::move(block));
  }

  std::mutex mutex_;
  std::vector<Block> spare_;
  std::size_t blocks_ = 0;
};

}  // namespace dtc::capi
