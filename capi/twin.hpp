#pragma once

// Copies between a struct of the facade and its twin in dtc.h, field by field and by name.

#include <bit>
#include <limits>
#include <utility>
#include <vector>

#include "capi/arguments.hpp"

namespace dtc::capi {

/// Has `C`, the twin's type. Then either `each`, which pairs the fields, or `alike`, if their bytes are
/// equal.
template <class Own>
struct Twin;

template <class Own>
using TwinOf = typename Twin<Own>::C;

template <class Own>
concept Alike = Twin<Own>::alike;

/// The last value of an enumeration that a host may give.
template <class Enum>
struct Last;

template <class Own>
TwinOf<Own> to_c(const Own& own);

/// One field, from the facade to C. Text is lent.
template <class Own, class C>
void put(const Own& own, C& c) {
  if constexpr (std::is_array_v<C>) {
    static_assert(std::tuple_size_v<Own> == std::extent_v<C>);
    for (std::size_t i = 0; i < own.size(); ++i) put(own[i], c[i]);
  } else if constexpr (std::is_same_v<Own, std::string>) {
    c = own.c_str();
  } else if constexpr (std::is_class_v<Own>) {
    c = to_c(own);
  } else {
    static_assert(sizeof c >= sizeof own);
    c = static_cast<C>(own);
  }
}

template <class Own>
TwinOf<Own> to_c(const Own& own) {
  if constexpr (Alike<Own>) {
    return std::bit_cast<TwinOf<Own>>(own);
  } else {
    TwinOf<Own> c{};
    if constexpr (Sized<TwinOf<Own>>) c.size = sizeof c;
    Twin<Own>::each(own, c, [](const auto& from, auto& to, const char* /*name*/) { put(from, to); });
    return c;
  }
}

/// One field or struct, from C to the facade. It refuses what the facade's type cannot hold.
template <class Own, class C>
void take(Own& own, const C& c, const char* name) {
  if constexpr (std::is_array_v<C>) {
    for (std::size_t i = 0; i < own.size(); ++i) take(own[i], c[i], name);
  } else if constexpr (std::is_same_v<Own, std::string>) {
    own = not_null(c, name);
  } else if constexpr (std::is_same_v<Own, bool>) {
    own = c != 0;
  } else if constexpr (std::is_same_v<Own, C>) {
    own = c;
  } else if constexpr (Alike<Own>) {
    own = std::bit_cast<Own>(c);
  } else if constexpr (std::is_class_v<Own>) {
    Twin<Own>::each(own, c, [](auto& to, const auto& from, const char* field) { take(to, from, field); });
  } else {
    C last = 0;
    if constexpr (std::is_enum_v<Own>) {
      last = static_cast<C>(Last<Own>::value);
    } else {
      last = std::numeric_limits<Own>::max();
    }
    if (c > last) refuse({"'", name, "' is ", c, ", and must be from 0 to ", last});
    own = static_cast<Own>(c);
  }
}

template <class Own, class C>
Own to_own(const C& c, const char* name = "") {
  Own own{};
  take(own, c, name);
  return own;
}

/// The twin of a default `Own`, whose text lasts.
template <class Own>
const TwinOf<Own>& defaults() {
  static const Own own{};
  static const TwinOf<Own> c = to_c(own);
  return c;
}

/// A host's struct that carries its size.
template <class Own>
Own read(const TwinOf<Own>* given, const char* name) {
  return to_own<Own>(read_sized(given, defaults<Own>(), name));
}

/// The same, where null stands for the defaults.
template <class Own>
Own read_optional(const TwinOf<Own>* given, const char* name) {
  return given ? read<Own>(given, name) : Own{};
}

/// Lends an array as it is. Only code behind a C function's boundary looks through the pointer.
template <class Own>
  requires Alike<std::remove_const_t<Own>>
const auto* lend(std::span<Own> own) {
  return reinterpret_cast<const TwinOf<std::remove_const_t<Own>>*>(own.data());
}

/// The other way round.
template <Alike Own>
std::span<const Own> borrow(const TwinOf<Own>* first, std::size_t count, const char* name) {
  return items(reinterpret_cast<const Own*>(first), count, name);
}

template <class T>
std::vector<T> copy_of(std::span<const T> all) {
  return {all.begin(), all.end()};
}

}  // namespace dtc::capi

// Applies DTC_PAIR_FIELD to each of up to 20 names.
#define DTC_PARENTHESES ()
#define DTC_RESCAN(...) DTC_RESCAN_4(DTC_RESCAN_4(DTC_RESCAN_4(DTC_RESCAN_4(__VA_ARGS__))))
#define DTC_RESCAN_4(...) DTC_RESCAN_1(DTC_RESCAN_1(DTC_RESCAN_1(DTC_RESCAN_1(__VA_ARGS__))))
#define DTC_RESCAN_1(...) __VA_ARGS__
#define DTC_PAIR_AGAIN() DTC_PAIR_FIELD
#define DTC_PAIR_FIELD(field, ...)  \
  pair(own.field, c.field, #field); \
  __VA_OPT__(DTC_PAIR_AGAIN DTC_PARENTHESES(__VA_ARGS__))

/// Pairs the fields of equal name. The binding stops compiling when `Own` has a field that is not listed.
#define DTC_TWINS(Own, InC, ...)                             \
  template <>                                                \
  struct Twin<Own> {                                         \
    using C = InC;                                           \
    static void each(auto& own, auto& c, const auto& pair) { \
      {                                                      \
        [[maybe_unused]] const auto& [__VA_ARGS__] = own;    \
      }                                                      \
      DTC_RESCAN(DTC_PAIR_FIELD(__VA_ARGS__))                \
    }                                                        \
  }

/// For types that never change, and have the same bytes in both languages.
#define DTC_ALIKE(Own, InC)                                                \
  template <>                                                              \
  struct Twin<Own> {                                                       \
    using C = InC;                                                         \
    static constexpr bool alike = true;                                    \
    static_assert(sizeof(Own) == sizeof(C) && alignof(Own) == alignof(C)); \
  }

#define DTC_LAST(Enum, last, constant)                       \
  template <>                                                \
  struct Last<Enum> {                                        \
    static constexpr Enum value = Enum::last;                \
    static_assert(static_cast<int>(value) == int{constant}); \
  }
