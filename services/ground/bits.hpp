#pragma once

// Streams of bits, lowest first, and a code for numbers that adapts to their size.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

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

/// Follows the width of a series of numbers. A number's lowest `order` bits are written plainly, and the rest
/// in Elias's gamma code, so a surprise costs twice its width at most.
class Scale {
 public:
  explicit Scale(std::uint32_t width = 1) : mean_(16 * width) {}
  std::uint32_t order() const { return std::max(mean_ / 16, 1U) - 1; }
  void learn(std::uint32_t number) { mean_ = mean_ * 3 / 4 + 4 * std::bit_width(number); }

 private:
  std::uint32_t mean_;  // In sixteenths of a bit.
};

class BitWriter {
 public:
  /// There must be room for all that is written, and four bytes more.
  explicit BitWriter(std::byte* first) : first_(first), next_(first) {}

  /// Up to 32 bits.
  void put(std::uint32_t bits, std::uint32_t count) {
    held_ |= std::uint64_t{bits} << count_;
    count_ += count;
    if (count_ < 32) return;
    store();
    next_ += 4;
    held_ >>= 32U;
    count_ -= 32;
  }

  void put(std::uint32_t number, Scale& scale) {
    const std::uint32_t order = scale.order();
    const std::uint32_t excess = std::bit_width(number >> order);
    const std::uint32_t plain = order + std::max(excess, 1U) - 1;
    put(0, excess);
    put(low_bits(number, plain) << 1U | 1U, plain + 1);
    scale.learn(number);
  }

  std::span<const std::byte> finish() {
    store();
    return {first_, next_ + (count_ + 7) / 8};
  }

 private:
  void store() {
    const std::array bytes{static_cast<std::byte>(held_), static_cast<std::byte>(held_ >> 8U),
                           static_cast<std::byte>(held_ >> 16U), static_cast<std::byte>(held_ >> 24U)};
    std::ranges::copy(bytes, next_);
  }

  std::byte* first_;
  std::byte* next_;
  std::uint64_t held_ = 0;
  std::uint32_t count_ = 0;
};

/// Takes any bytes. Once they have run out or made no sense, it gives zeros.
class BitReader {
 public:
  explicit BitReader(std::span<const std::byte> bytes) : rest_(bytes) {}

  /// Up to 32 bits.
  std::uint32_t get(std::uint32_t count) {
    if (count_ < count) fill();
    if (count_ < count) return spoil();
    const std::uint32_t bits = low_bits(held_, count);
    held_ >>= count;
    count_ -= count;
    return bits;
  }

  std::uint32_t get(Scale& scale) {
    if (count_ <= 32) fill();
    const std::uint32_t order = scale.order();
    const std::uint32_t excess = std::countr_zero(held_);
    if (order + excess > 32) return spoil();
    get(excess);
    const std::uint32_t plain = order + std::max(excess, 1U) - 1;
    const std::uint32_t number = get(plain + 1) >> 1U | std::min(excess, 1U) << plain;
    scale.learn(number);
    return number;
  }

  /// Whether all was sound, and only the last byte's padding is left.
  bool finished() const { return !spoilt_ && rest_.empty() && count_ < 8 && held_ == 0; }

 private:
  void fill() {
    for (; count_ <= 56 && !rest_.empty(); count_ += 8, rest_ = rest_.subspan(1))
      held_ |= std::to_integer<std::uint64_t>(rest_.front()) << count_;
  }
  std::uint32_t spoil() {
    *this = BitReader({});
    spoilt_ = true;
    return 0;
  }

  std::span<const std::byte> rest_;
  std::uint64_t held_ = 0;
  std::uint32_t count_ = 0;
  bool spoilt_ = false;
};

}  // namespace dtc
