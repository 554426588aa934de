#pragma once

// A reader and a writer with the same calls, so that one function gives a record's layout to both.

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace dtc::dis {

using Bytes = std::span<const std::byte>;

/// Past the end, it gives zeros and is no longer `whole`.
class WireReader {
 public:
  static constexpr bool reads = true;

  explicit WireReader(Bytes bytes, std::endian order = std::endian::big) : rest_(bytes), order_(order) {}

  Bytes take(std::size_t count) {
    if (count > rest_.size()) {
      fall_short();
      return {};
    }
    const Bytes taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }

  template <std::unsigned_integral T>
  T next() {
    const Bytes bytes = take(sizeof(T));
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i)
      value =
          value << 8U | std::to_integer<unsigned>(bytes[order_ == std::endian::big ? i : sizeof(T) - 1 - i]);
    return static_cast<T>(value);
  }

  template <std::unsigned_integral... T>
  void numbers(T&... values) {
    ((values = next<T>()), ...);
  }
  void floats(std::same_as<double> auto&... values) {
    ((values = checked(std::bit_cast<float>(next<std::uint32_t>()))), ...);
  }
  void doubles(std::same_as<double> auto&... values) {
    ((values = checked(std::bit_cast<double>(next<std::uint64_t>()))), ...);
  }
  void pad(std::size_t count) { take(count); }
  void bytes(std::vector<std::byte>& value, std::size_t count) {
    const Bytes taken = take(count);
    value.assign(taken.begin(), taken.end());
  }

  /// The number of a list's items, as a T.
  template <class T>
  std::size_t count(std::size_t /*written*/) {
    return next<T>();
  }
  /// Makes room for so many items, if the bytes that are left can hold them.
  void size(auto& list, std::size_t count, std::size_t least_bytes) {
    if (count > rest_.size() / least_bytes) fall_short();
    list.resize(whole_ ? count : 0);
  }

  void fall_short() {
    whole_ = false;
    rest_ = {};
  }
  /// For a value that leaves the layout of the rest unknown.
  void misfit() { finite_ = false; }
  Bytes rest() const { return rest_; }
  bool whole() const { return whole_; }
  bool finite() const { return finite_; }

 private:
  double checked(double value) {
    finite_ = finite_ && std::isfinite(value);
    return value;
  }

  Bytes rest_;
  std::endian order_;
  bool whole_ = true;
  bool finite_ = true;
};

/// Big-endian. After a value that its field cannot hold, it no longer `fits`.
class WireWriter {
 public:
  static constexpr bool reads = false;

  template <std::unsigned_integral... T>
  void numbers(T... values) {
    (put(values, sizeof(T)), ...);
  }
  void floats(std::same_as<double> auto... values) {
    (numbers(std::bit_cast<std::uint32_t>(static_cast<float>(within<float>(values)))), ...);
  }
  void doubles(std::same_as<double> auto... values) {
    (numbers(std::bit_cast<std::uint64_t>(within<double>(values))), ...);
  }
  void pad(std::size_t count) { written_.resize(written_.size() + count); }
  void bytes(Bytes value, std::size_t /*count*/ = 0) {
    for (const std::byte byte : value) written_.push_back(byte);
  }

  template <class T>
  std::size_t count(std::size_t written) {
    numbers(static_cast<T>(within<T>(static_cast<double>(written))));
    return written;
  }
  void size(const auto& /*list*/, std::size_t /*count*/, std::size_t /*least_bytes*/) {}

  template <class T>
  double within(double value) {
    const bool inside = value >= static_cast<double>(std::numeric_limits<T>::lowest()) &&
                        value <= static_cast<double>(std::numeric_limits<T>::max());
    fits_ = fits_ && inside;
    return inside ? value : 0;
  }
  void misfit() { fits_ = false; }
  bool fits() const { return fits_; }
  std::vector<std::byte>& written() { return written_; }

 private:
  void put(std::uint64_t value, std::size_t size) {
    while (size-- > 0) written_.push_back(static_cast<std::byte>(value >> (8 * size)));
  }

  std::vector<std::byte> written_;
  bool fits_ = true;
};

/// The bytes that bring a length up to a multiple of the unit.
constexpr std::size_t padding_for(std::size_t length, std::size_t unit) {
  return (unit - length % unit) % unit;
}

}  // namespace dtc::dis
