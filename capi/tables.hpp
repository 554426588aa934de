#pragma once

// The bodies of the C functions that give defaults, and the rows of a standard table.

#include "capi/twin.hpp"

namespace dtc::capi {

template <class Own>
dtc_status give_defaults(TwinOf<Own>* to, std::size_t size, const char* name) noexcept {
  return guarded([&] { Room(to, size, name).fill(defaults<Own>()); });
}

/// Its rows last, and so do the names that it lends.
template <class Own>
struct StandardTable {
  std::span<const Own> (*all)();
  Result<Own> (*named)(std::string_view);
  const char* item;

  std::size_t count() const noexcept {
    std::size_t rows = 0;
    guarded([&] { rows = all().size(); });
    return rows;
  }

  dtc_status get(std::size_t index, TwinOf<Own>* to, std::size_t size) const noexcept {
    return guarded([&] {
      const Room room(to, size, item);
      if (index >= all().size()) refuse({"there is no ", item, " ", index, " among ", all().size()});
      room.fill(to_c(all()[index]));
    });
  }

  dtc_status find(const char* name, TwinOf<Own>* to, std::size_t size) const noexcept {
    return guarded([&] {
      const Room room(to, size, item);
      const Result<Own> copy = named(not_null(name, "name"));
      if (copy) room.fill(to_c(*std::ranges::find(all(), copy->name, &Own::name)));
      return copy.status();
    });
  }
};

}  // namespace dtc::capi
