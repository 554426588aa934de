#include "capi/handles.hpp"

using namespace dtc;
using namespace dtc::capi;

dtc_status dtc_height(const dtc_core* core, dtc_vec2 at, double* height) {
  return with_core(core, [&](const Core& own) {
    return deliver(own.height(to_own<Vec2>(at)), not_null(height, "height"));
  });
}

dtc_status dtc_normal(const dtc_core* core, dtc_vec2 at, dtc_vec3* normal) {
  return with_core(core, [&](const Core& own) {
    return deliver(own.normal(to_own<Vec2>(at)), not_null(normal, "normal"));
  });
}

dtc_status dtc_soil_at(const dtc_core* core, dtc_vec2 at, double depth, dtc_soil_id* soil) {
  return with_core(core, [&](const Core& own) {
    return deliver(own.soil(to_own<Vec2>(at), depth), not_null(soil, "soil"));
  });
}

dtc_status dtc_sample(const dtc_core* core, dtc_vec2 at, dtc_ground_sample* sample, size_t size) {
  return with_core(core, [&](const Core& own) {
    return deliver(own.sample(to_own<Vec2>(at)), Room(sample, size, "sample"));
  });
}

dtc_status dtc_heights(const dtc_core* core, const dtc_vec2* at, double* heights, size_t count) {
  return with_core(core, [&](const Core& own) {
    return own.heights(borrow<Vec2>(at, count, "at"), items(heights, count, "heights"));
  });
}

dtc_status dtc_conditions(const dtc_core* core, const dtc_vec2* at, dtc_condition* conditions, size_t count,
                          size_t condition_size) {
  return with_core(core, [&](const Core& own) {
    const std::span<const Vec2> places = borrow<Vec2>(at, count, "at");
    auto* const first = reinterpret_cast<std::byte*>(items(conditions, count, "conditions").data());
    checked_size<dtc_condition>(condition_size, "conditions");
    std::vector<Condition> found(count);
    Status status = own.conditions(places, found);
    for (size_t i = 0; i < count; ++i)
      write_bytes(to_c(found[i]), first + i * condition_size, condition_size);
    return status;
  });
}

dtc_status dtc_samples(const dtc_core* core, const dtc_vec2* at, dtc_ground_sample* samples, size_t count,
                       size_t sample_size) {
  return with_core(core, [&](const Core& own) {
    const std::span<const Vec2> places = borrow<Vec2>(at, count, "at");
    auto* const first = reinterpret_cast<std::byte*>(items(samples, count, "samples").data());
    checked_size<dtc_ground_sample>(sample_size, "samples");
    std::vector<GroundSample> found(count);
    Status status = own.samples(places, found);
    for (size_t i = 0; i < count; ++i) write_bytes(to_c(found[i]), first + i * sample_size, sample_size);
    return status;
  });
}

dtc_status dtc_changed_posts(const dtc_core* core, dtc_post_boxes_fn take, void* context) {
  return with_core(core, [&](const Core& own) {
    const Host host{not_null(take, "take"), context};
    const Result<std::vector<PostBox>> boxes = own.changed_posts();
    return boxes ? host(lend(std::span(*boxes)), boxes->size()) : boxes.status();
  });
}

dtc_status dtc_read_changes(const dtc_core* core, dtc_post_box posts, double* changes, size_t count) {
  return with_core(core, [&](const Core& own) {
    return own.read_changes(to_own<PostBox>(posts), items(changes, count, "changes"));
  });
}

dtc_status dtc_digest(const dtc_core* core, char* digest, size_t size) {
  return with_core(core, [&](const Core& own) {
    not_null(digest, "digest");
    const Result<std::string> text = own.digest();
    if (text && text->size() >= size)
      refuse({"'digest' has room for ", size, " bytes, and needs ", text->size() + 1});
    if (text) std::memcpy(digest, text->c_str(), text->size() + 1);
    return text.status();
  });
}
