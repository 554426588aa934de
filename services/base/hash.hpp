#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

namespace dtc {

/// SplitMix64's finaliser: a bijection in which every bit moves every other.
constexpr std::uint64_t mixed(std::uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
  x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
  return x ^ (x >> 31U);
}

constexpr std::uint64_t packed(std::int32_t x, std::int32_t y) {
  return std::uint64_t{static_cast<std::uint32_t>(x)} << 32U | static_cast<std::uint32_t>(y);
}

/// For hash tables keyed by anything with whole x and y.
struct IndexHash {
  std::size_t operator()(const auto& index) const noexcept { return mixed(packed(index.x, index.y)); }
};

/// A hash of a sequence of values that is the same on every machine. It does not resist an attacker.
class Hasher {
 public:
  Hasher& word(std::uint64_t value) {
    state_ = mixed(state_ + 0x9e3779b97f4a7c15U + value);
    return *this;
  }
  /// Adding zero makes the two zeros one.
  Hasher& number(double value) { return word(std::bit_cast<std::uint64_t>(value + 0.0)); }
  Hasher& text(std::string_view value) {
    for (const char c : value) word(static_cast<unsigned char>(c));
    return word(value.size());
  }
  std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 0;
};

}  // namespace dtc
