#pragma once

// Makes the facade's commands from a host's C functions.

#include <memory>

#include "capi/handles.hpp"
#include "capi/scratch.hpp"
#include "capi/standard_axes.hpp"

namespace dtc::capi {

/// A command that runs `body(host, arguments...)`. It is empty if the function is null.
template <class Made, class Function>
Made command_of(Function function, void* context, auto body) {
  if (!function) return {};
  const Made made([host = Host{function, context}, body = std::move(body)](auto&&... arguments) -> Status {
    try {
      return body(host, arguments...);
    } catch (const Refusal& refusal) {
      return Error{ErrorCode::command_failed, refusal.error.message};
    }
  });
  return has_standard_axes(any_function(function), context) ? made.in_standard_axes() : made;
}

template <class Made>
dtc_status set_command(dtc_core* core, auto function, void* context, auto body) {
  return with_core(core,
                   [&](Core& own) { return own.set_command(command_of<Made>(function, context, body)); });
}

/// Lends the twin of `own` to `call`, and takes back what that made of it.
template <class Own>
Status adjust(Own& own, const auto& call) {
  TwinOf<Own> c = to_c(own);
  Status status = call(&c);
  if (status) take(own, c, "");
  return status;
}

/// An array of a command's, with the host's size of an item.
template <class Own>
class Rows {
 public:
  using C = TwinOf<Own>;

  Rows() = default;
  /// The size does not matter to a command that is being taken away.
  Rows(bool wanted, std::size_t size, const char* name) : stride_(wanted ? checked_size<C>(size, name) : 0) {}

  std::size_t stride() const { return stride_; }
  /// Room for so many items, and for other bytes.
  Scratch::Lease lease(std::size_t count, std::size_t other = 0) const {
    return {*scratch_, count * stride_ + other};
  }

  /// Lends the twins to `call`, and takes back the fields that the host knows.
  Status adjust(std::span<Own> all, const auto& call) const {
    Scratch::Lease room = lease(all.size());
    C* const first = room.lay_out(all, stride_);
    Status status = call(first);
    if (!status && !status.is(ErrorCode::pending)) return status;
    for (std::size_t i = 0; i < all.size(); ++i) {
      C c = to_c(all[i]);
      std::memcpy(&c, reinterpret_cast<const std::byte*>(first) + i * stride_, std::min(stride_, sizeof c));
      take(all[i], c, "");
    }
    return status;
  }

 private:
  std::size_t stride_ = sizeof(C);
  std::shared_ptr<Scratch> scratch_ = std::make_shared<Scratch>();
};

/// For a command that adjusts one item for each place.
template <class Made, class Item>
Made supply_by_place(auto function, void* context, const Rows<Item>& rows) {
  return command_of<Made>(
      function, context, [rows](auto host, std::span<const Vec2> at, std::span<Item> all) {
        return rows.adjust(all, [&](TwinOf<Item>* first) { return host(lend(at), first, at.size()); });
      });
}

SupplyHeights supply_heights(dtc_supply_heights_fn function, void* context);
SupplyTriangles supply_triangles(dtc_supply_triangles_fn function, void* context);

}  // namespace dtc::capi
