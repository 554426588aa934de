#pragma once

// Writes the binary messages, in which each part is padded to four bytes.

#include <array>
#include <bit>
#include <span>
#include <string>

namespace dtc::viewer {

static_assert(std::endian::native == std::endian::little, "the page reads little-endian numbers");

template <class T>
void put(std::string& bytes, std::span<const T> values) {
  bytes.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
  bytes.append((4 - bytes.size() % 4) % 4, '\0');
}

template <class T>
void put_as(std::string& bytes, auto... values) {
  const std::array converted{static_cast<T>(values)...};
  put<T>(bytes, converted);
}

}  // namespace dtc::viewer
