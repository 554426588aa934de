#pragma once

// Plain data to bytes and back, in the code that proto/proxy.proto describes.

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include <dtc/result.hpp>

namespace dtc::proxy {

template <class T>
struct Fields;

/// Lists a struct's fields, in order. It stops compiling when the struct gains one.
#define DTC_FIELDS(Type, ...)       \
  template <>                       \
  struct Fields<Type> {             \
    static auto of(auto& listed) {  \
      auto& [__VA_ARGS__] = listed; \
      return std::tie(__VA_ARGS__); \
    }                               \
  }

template <class T>
concept Number = std::is_arithmetic_v<T> || std::is_enum_v<T>;
template <class T>
concept Record = std::is_class_v<T> && (std::is_empty_v<T> || requires { sizeof(Fields<T>); });
template <class T>
concept Octets = std::is_same_v<T, std::string> || std::is_same_v<T, std::vector<std::byte>>;
template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

class Encoder {
 public:
  std::string take() { return std::move(bytes_); }

  template <Number T>
  void put(T value) {
    if constexpr (std::is_floating_point_v<T>) {
      std::array<char, sizeof(T)> octets{};
      for (std::size_t i = 0; i < sizeof(T); ++i)
        octets[i] = static_cast<char>(std::bit_cast<BitsOf<T>>(value) >> 8 * i);
      bytes_.append(octets.data(), octets.size());
    } else if constexpr (std::is_signed_v<T>) {
      varint(static_cast<std::uint64_t>(value) << 1U ^ (value < 0 ? ~std::uint64_t{0} : 0));
    } else {
      varint(static_cast<std::uint64_t>(value));
    }
  }
  template <Octets T>
  void put(const T& octets) {
    varint(octets.size());
    if (!octets.empty()) bytes_.append(reinterpret_cast<const char*>(octets.data()), octets.size());
  }
  template <class T>
    requires(!Octets<std::vector<T>>)
  void put(const std::vector<T>& list) {
    varint(list.size());
    for (const T& each : list) put(each);
  }
  template <class T, std::size_t N>
  void put(const std::array<T, N>& array) {
    for (const T& each : array) put(each);
  }
  template <class T>
  void put(const std::optional<T>& value) {
    put(value.has_value());
    if (value) put(*value);
  }
  template <class... T>
  void put(const std::variant<T...>& value) {
    varint(value.index());
    std::visit([this](const auto& own) { this->put(own); }, value);
  }
  template <Record T>
  void put(const T& record) {
    const std::size_t start = bytes_.size();
    bytes_.push_back(0);
    if constexpr (!std::is_empty_v<T>)
      std::apply([this](const auto&... field) { (this->put(field), ...); }, Fields<T>::of(record));
    set_length(start);
  }
  void put(const Status& status);

 private:
  void varint(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U) bytes_.push_back(static_cast<char>(value | 0x80U));
    bytes_.push_back(static_cast<char>(value));
  }
  /// In place of the one byte at `start`.
  void set_length(std::size_t start);

  std::string bytes_;
};

/// Once it has met nonsense it reads nothing more.
class Decoder {
 public:
  explicit Decoder(std::string_view bytes);
  bool sound() const { return sound_; }

  template <Number T>
  void get(T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      const std::string_view octets = take(sizeof(T));
      BitsOf<T> bits = 0;
      for (std::size_t i = 0; sound_ && i < sizeof(T); ++i)
        bits |= BitsOf<T>{static_cast<unsigned char>(octets[i])} << 8 * i;
      value = std::bit_cast<T>(bits);
    } else if constexpr (std::is_signed_v<T>) {
      const std::uint64_t bits = varint();
      value = static_cast<T>(bits >> 1U ^ (0 - (bits & 1U)));
    } else {
      value = static_cast<T>(varint());
    }
  }
  template <Octets T>
  void get(T& octets) {
    const std::string_view taken = take(varint());
    const auto* first = reinterpret_cast<const typename T::value_type*>(taken.data());
    octets.assign(first, first + taken.size());
  }
  template <class T>
    requires(!Octets<std::vector<T>>)
  void get(std::vector<T>& list) {
    list.clear();
    list.resize(count(sizeof(T)));
    for (T& each : list) get(each);
  }
  template <class T, std::size_t N>
  void get(std::array<T, N>& array) {
    for (T& each : array) get(each);
  }
  template <class T>
  void get(std::optional<T>& value) {
    value.reset();
    if (varint() != 0) get(value.emplace());
  }
  template <class... T>
  void get(std::variant<T...>& value) {
    const std::uint64_t index = varint();
    sound_ = sound_ && index < sizeof...(T);
    std::uint64_t place = 0;
    ((place++ == index ? get(value.template emplace<T>()) : void()), ...);
  }
  template <Record T>
  void get(T& record) {
    const std::string_view own = take(varint());
    const std::string_view after = std::exchange(rest_, own);
    if constexpr (!std::is_empty_v<T>) {
      std::apply([this](auto&... field) { ((rest_.empty() ? void() : this->get(field)), ...); },
                 Fields<T>::of(record));
    }
    rest_ = sound_ ? after : std::string_view{};
  }
  void get(Status& status);

 private:
  std::uint64_t varint();
  std::string_view take(std::uint64_t size);
  /// Of a list whose elements take so many bytes in memory.
  std::size_t count(std::size_t element_size);

  std::string_view rest_;
  std::size_t room_;  // Bytes that lists may yet take: a byte on the wire can become hundreds.
  bool sound_ = true;
};

template <class T>
std::string encoded(const T& value) {
  Encoder encoder;
  encoder.put(value);
  return encoder.take();
}

template <class T>
bool decode_into(std::string_view bytes, T& value) {
  Decoder decoder(bytes);
  decoder.get(value);
  return decoder.sound();
}

}  // namespace dtc::proxy
