#include "capi/handles.hpp"

using namespace dtc;
using namespace dtc::capi;

namespace {

dtc_view_settings default_view() {
  const auto& [region, budgets, form, weld, max_wait, lattice, on_snow, snow_step] = ViewSettings{};
  return {sizeof(dtc_view_settings),
          to_c(region),
          nullptr,
          static_cast<uint32_t>(form),
          on_snow,
          weld,
          max_wait,
          to_c(lattice),
          snow_step};
}

ViewSettings read_view(const dtc_view_settings* settings) {
  if (!settings) return {};
  const dtc_view_settings c = read_sized(settings, default_view(), "settings");
  return {to_own<Box2>(c.region),
          read_optional<Budgets>(c.budgets, "budgets"),
          to_own<ViewForm>(c.form, "form"),
          c.weld,
          c.max_wait,
          to_own<HeightLattice>(c.lattice),
          c.on_snow != 0,
          c.snow_step};
}

}  // namespace

dtc_status dtc_default_view_settings(dtc_view_settings* settings, size_t size) {
  return guarded([&] { Room(settings, size, "settings").fill(default_view()); });
}

dtc_status dtc_add_view(dtc_core* core, const dtc_view_settings* settings, dtc_view_id* id) {
  return with_core(core, [&](Core& own) {
    not_null(id, "id");
    return deliver(own.add_view(read_view(settings)), id);
  });
}

dtc_status dtc_remove_view(dtc_core* core, dtc_view_id id) {
  return with_core(core, [&](Core& own) { return own.remove_view(to_own<ViewId>(id)); });
}

dtc_status dtc_set_region(dtc_core* core, dtc_view_id id, dtc_box2 region) {
  return with_core(core, [&](Core& own) { return own.set_region(to_own<ViewId>(id), to_own<Box2>(region)); });
}

dtc_status dtc_set_budgets(dtc_core* core, dtc_view_id id, const dtc_budgets* budgets) {
  return with_core(core, [&](Core& own) {
    return own.set_budgets(to_own<ViewId>(id), read<Budgets>(budgets, "budgets"));
  });
}

dtc_status dtc_set_eye(dtc_core* core, dtc_view_id id, dtc_vec3 eye) {
  return with_core(core, [&](Core& own) { return own.set_eye(to_own<ViewId>(id), to_own<Vec3>(eye)); });
}

dtc_status dtc_page_out(dtc_core* core, dtc_view_id id, const dtc_page* page) {
  return with_core(core,
                   [&](Core& own) { return own.page_out(to_own<ViewId>(id), read<Page>(page, "page")); });
}

dtc_status dtc_page_in(dtc_core* core, dtc_view_id id, const dtc_page* page) {
  return with_core(core,
                   [&](Core& own) { return own.page_in(to_own<ViewId>(id), read<Page>(page, "page")); });
}

dtc_status dtc_pick_up(dtc_core* core, dtc_view_id id, dtc_pick_up_result* result, size_t size) {
  return with_core(core, [&](Core& own) {
    const Room room(result, size, "result");
    return deliver(own.pick_up(to_own<ViewId>(id)), room);
  });
}
