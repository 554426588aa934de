#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace dtc {

/// The largest of a changing set of errors, in constant time and space. It may be up to 6 % too high, but is
/// always a value that was once added.
class ErrorTally {
 public:
  void add(float error) {
    Bin& bin = bin_of(error);
    bin.largest = bin.count++ == 0 ? error : std::max(bin.largest, error);
  }
  void remove(float error) { --bin_of(error).count; }

  float largest() const {
    const auto top = std::find_if(bins_.rbegin(), bins_.rend(), [](const Bin& bin) { return bin.count > 0; });
    return top == bins_.rend() ? 0 : top->largest;
  }

 private:
  struct Bin {
    std::uint32_t count = 0;
    float largest = 0;
  };

  /// The exponent, and four bits of the fraction.
  static constexpr std::uint32_t key(float error) { return std::bit_cast<std::uint32_t>(error) >> 19U; }
  Bin& bin_of(float error) { return bins_[key(std::clamp(error, 0x1p-16F, 0x1p12F)) - key(0x1p-16F)]; }

  std::array<Bin, 28 * 16 + 1> bins_;
};

}  // namespace dtc
