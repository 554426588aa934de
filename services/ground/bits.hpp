#pragma once

// Streams of bits, lowest first, and a code for numbers that adapts to their size.

#include <algorithm>
#include <bit>
#include <boost/endian/conversion.hpp>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace dtc {

/// Interleaves the signs, so that a difference of small size is a small number.
template <class Unsigned>
constexpr Unsigned folded(Unsigned difference) {
  return (difference << 1U) ^ (0 - (difference >> (8 * sizeof(Unsigned) - 1)));
}
template <class Unsigned>
constexpr Unsigned unfolded(Unsigned number) {
  return (number >> 1U) ^ (0 - (number & 1U));
}

constexpr std::uint32_t low_bits(std::uint64_t value, std::uint32_t count) {
  return static_cast<std::uint32_t>(value & ((std::uint64_t{1} << count) - 1));
}

/// As `std::bit_width`, without a branch for zero.
constexpr std::uint32_t width_of(std::uint32_t number) {
  return 63 - std::countl_zero(std::uint64_t{number} << 1U | 1U);
}

/// Follows the width of a series of numbers. A number's lowest `order` bits are written plainly, and the rest
/// in Elias's gamma code, so a surprise costs twice its width at most.
class Scale {
 public:
  explicit Scale(std::uint32_t width = 1) : mean_(16 * width) {}
  std::uint32_t order() const { return std::max(mean_ / 16, 1U) - 1; }
  void learn(std::uint32_t number) { mean_ = mean_ * 3 / 4 + 4 * width_of(number); }

 private:
  std::uint32_t mean_;  // In sixteenths of a bit.
};

/// Eight bytes, the lowest first.
inline std::uint64_t load_word(const std::byte* bytes) {
  return boost::endian::load_little_u64(reinterpret_cast<const unsigned char*>(bytes));
}

class BitWriter {
 public:
  /// There must be room for all that is written, and eight bytes more.
  explicit BitWriter(std::byte* first) : first_(first), next_(first) {}

  /// Up to 56 bits. It stores a whole word each time, which costs less than asking whether one is full.
  void put(std::uint64_t bits, std::uint32_t count) {
    held_ |= bits << count_;
    count_ += count;
    boost::endian::store_little_u64(reinterpret_cast<unsigned char*>(next_), held_);
    next_ += count_ / 8;
    held_ >>= count_ / 8 * 8;
    count_ %= 8;
  }

  void put(std::uint32_t number, Scale& scale) {
    const std::uint32_t order = scale.order();
    std::uint32_t excess = width_of(number >> order);
    const std::uint32_t plain = order + std::max(excess, 1U) - 1;
    if (excess > 24) put(0, std::exchange(excess, 0));
    put((std::uint64_t{low_bits(number, plain)} << 1U | 1U) << excess, excess + plain + 1);
    scale.learn(number);
  }

  std::span<const std::byte> finish() const { return {first_, next_ + (count_ + 7) / 8}; }

 private:
  std::byte* first_;
  std::byte* next_;
  std::uint64_t held_ = 0;
  std::uint32_t count_ = 0;
};

/// Takes any bytes. Once they have run out or made no sense, it gives zeros.
class BitReader {
 public:
  explicit BitReader(std::span<const std::byte> bytes) : bytes_(bytes) {}

  /// Up to 32 bits.
  std::uint32_t get(std::uint32_t count) { return low_bits(peek_and_skip(count), count); }

  /// Up to 56 bits, below any others that follow.
  std::uint64_t peek_and_skip(std::uint32_t count) {
    const std::uint64_t bits = ahead();
    position_ += count;
    return bits;
  }

  std::uint32_t get(Scale& scale) {
    const std::uint32_t order = scale.order();
    std::uint64_t bits = ahead();
    const std::uint32_t excess = std::countr_zero(bits);
    if (order + excess > 32) return spoil();
    position_ += excess + 1;
    bits = excess > 24 ? ahead() : bits >> (excess + 1);
    const std::uint32_t plain = order + std::max(excess, 1U) - 1;
    position_ += plain;
    const std::uint32_t number = low_bits(bits, plain) | std::min(excess, 1U) << plain;
    scale.learn(number);
    return number;
  }

  /// Whether all was sound, and only the last byte's padding is left.
  bool finished() const { return (position_ + 7) / 8 == bytes_.size() && ahead() == 0; }

 private:
  /// The next 57 bits at least.
  std::uint64_t ahead() const {
    const std::size_t first = position_ / 8;
    if (first + 8 <= bytes_.size()) return load_word(&bytes_[first]) >> position_ % 8;
    std::uint64_t word = 0;
    for (std::size_t i = bytes_.size(); i > first; --i)
      word = word << 8U | std::to_integer<std::uint64_t>(bytes_[i - 1]);
    return word >> position_ % 8;
  }
  std::uint32_t spoil() {
    position_ = 8 * bytes_.size() + 8;
    return 0;
  }

  std::span<const std::byte> bytes_;
  std::size_t position_ = 0;  // In bits.
};

}  // namespace dtc
