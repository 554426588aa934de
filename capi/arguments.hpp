#pragma once

// Checks on what a host passes. Each throws a `Refusal` that names the argument.

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>

#include "capi/errors.hpp"
#include "services/base/text.hpp"

namespace dtc::capi {

template <class T>
T* not_null(T* pointer, const char* name) {
  if (!pointer) refuse({"'", name, "' is null"});
  return pointer;
}

template <class T>
std::span<T> items(T* first, std::size_t count, const char* name) {
  if (count > PTRDIFF_MAX / sizeof(T)) refuse({"'", name, "' cannot hold ", count, " items"});
  // Arrays of structs are copied before a C++ call can refuse them.
  if (std::is_class_v<T> && count > max_batch) throw Refusal{check_batch(count).error()};
  return {count == 0 ? first : not_null(first, name), count};
}

inline std::span<const std::byte> bytes_of(const void* first, std::size_t count, const char* name) {
  return items(static_cast<const std::byte*>(first), count, name);
}

/// Where a new handle goes. It is null until then.
template <class Handle>
Handle*& cleared(Handle** handle, const char* name) {
  return *not_null(handle, name) = nullptr;
}

template <class C>
concept Sized = requires(C value) { value.size = sizeof value; };

/// No struct will grow beyond this, so a larger size was never set.
inline constexpr std::size_t max_struct_size = 4096;

/// Refuses a size that no version of the struct can have.
template <Sized C>
std::size_t checked_size(std::size_t size, const char* name) {
  if (size == 0 || size > max_struct_size || size % alignof(C) != 0) {
    refuse({"the size of '", name, "' is ", size, ": give its sizeof, which is ", sizeof(C),
            " in this version"});
  }
  return size;
}

/// A host's struct, of any version. Fields that it lacks stay as in `defaults`. Fields that we lack must be
/// zero, or the host would be denied a setting in silence.
template <Sized C>
C read_sized(const C* given, C defaults, const char* name) {
  const auto* bytes = reinterpret_cast<const std::byte*>(not_null(given, name));
  std::size_t size = 0;
  std::memcpy(&size, bytes, sizeof size);
  const std::size_t known = std::min(checked_size<C>(size, name), sizeof(C));
  if (std::any_of(bytes + known, bytes + size, [](std::byte byte) { return byte != std::byte{}; })) {
    refuse({"'", name, "' has ", size, " bytes, and sets a field beyond the ", sizeof(C),
            " that this version of the library knows"});
  }
  std::memcpy(&defaults, bytes, known);
  if constexpr (requires { defaults.reserved; }) {
    if (defaults.reserved != 0)
      refuse({"'", name, "' sets its reserved field: start from its defaults function"});
  }
  return defaults;
}

/// Calls `take` with each of an array of a host's structs, whose first gives the size of all.
template <Sized C>
void read_each(const C* first, std::size_t count, const C& defaults, const char* name, const auto& take) {
  if (items(first, count, name).empty()) return;
  const auto* bytes = reinterpret_cast<const std::byte*>(first);
  std::size_t stride = 0;
  for (std::size_t i = 0; i < count; ++i, bytes += stride) {
    std::size_t size = 0;
    std::memcpy(&size, bytes, sizeof size);
    if (i > 0 && size != stride)
      refuse({"the size of item ", i, " of '", name, "' is ", size, ", and the first one's is ", stride});
    stride = size;
    take(read_sized(reinterpret_cast<const C*>(bytes), defaults, name));
  }
}

/// Fills exactly `size` bytes, which has been checked: with as much of the value as fits, and then zeros.
template <Sized C>
void write_bytes(C value, void* to, std::size_t size) {
  value.size = size;
  if constexpr (requires { value.pose; }) value.pose.size = size - offsetof(C, pose);
  const std::size_t known = std::min(size, sizeof value);
  std::memcpy(to, &value, known);
  std::memset(static_cast<std::byte*>(to) + known, 0, size - known);
}

/// A host's room for one struct. It is checked at once, so that a refused call has done nothing.
template <Sized C>
class Room {
 public:
  Room(C* to, std::size_t size, const char* name)
      : to_(not_null(to, name)), size_(checked_size<C>(size, name)) {}
  void fill(const C& value) const { write_bytes(value, to_, size_); }

 private:
  C* to_;
  std::size_t size_;
};

}  // namespace dtc::capi
