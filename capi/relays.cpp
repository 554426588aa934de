#include "capi/relays.hpp"

namespace dtc::capi {

Status relay(const SupplyHeights& supply, const dtc_vec2* at, double* heights, std::size_t count) {
  return supply(borrow<Vec2>(at, count, "at"), items(heights, count, "heights"));
}

Status relay(const SupplyTriangles& supply, const dtc_box2* area, dtc_triangle_list* list) {
  const Box2 box = to_own<Box2>(*not_null(area, "area"));
  return supply(box, vector_of<Triangle>(list));
}

Status relay(const SupplyProfiles& supply, const dtc_vec2* at, dtc_soil_profile* profiles,
             std::size_t count) {
  const std::span<const Vec2> places = borrow<Vec2>(at, count, "at");
  std::vector<SoilProfile> own;
  for (const dtc_soil_profile& c : items(profiles, count, "profiles")) own.push_back(to_own<SoilProfile>(c));
  Status status = supply(places, own);
  for (std::size_t i = 0; i < count; ++i) profiles[i] = to_c(own[i]);
  return status;
}

Status relay(const Send& send, const void* message, std::size_t size, const dtc_address* address) {
  const dtc_address c = read_sized(address, {}, "address");
  const Address own{c.to, c.has_zone ? std::optional(to_own<Zone>(c.zone)) : std::nullopt};
  return send(bytes_of(message, size, "message"), own);
}

Status relay(const Receive& receive, dtc_byte_list* message) {
  return receive(vector_of<std::byte>(not_null(message, "message")));
}

Status relay(const Save& save, const dtc_save_batch* batch) {
  const dtc_save_batch c = read_sized(batch, {}, "batch");
  std::vector<Entry> entries;
  for (const dtc_entry& entry : items(c.entries, c.entry_count, "entries"))
    entries.push_back({to_own<EntryKey>(entry.key), bytes_of(entry.data, entry.data_size, "data")});
  return save({c.time, c.epoch, entries, c.last != 0});
}

}  // namespace dtc::capi
