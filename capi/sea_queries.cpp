// The sea's surface: at places, as a mesh, and in the light.

#include "capi/batches.hpp"
#include "capi/sea_twins.hpp"
#include "capi/tables.hpp"

struct dtc_sea_buffer {  // NOLINT(readability-identifier-naming)
  dtc::SeaMesh mesh;
};

using namespace dtc;
using namespace dtc::capi;

namespace {

/// It points into the mesh.
dtc_sea_mesh mesh_in_c(const SeaMesh& mesh) {
  const auto& [origin, columns, rows, vertices, triangles, is_under_water] = mesh;
  return {.size = sizeof(dtc_sea_mesh),
          .origin = to_c(origin),
          .columns = columns,
          .rows = rows,
          .vertices = lend(std::span(vertices)),
          .vertex_count = vertices.size(),
          .indices = triangles.data(),
          .index_count = triangles.size(),
          .is_under_water = is_under_water};
}

}  // namespace

dtc_status dtc_get_sea_summary(const dtc_sea* sea, dtc_sea_summary* summary, size_t size) {
  return with_sea(sea, [&](const Sea& own) { Room(summary, size, "summary").fill(to_c(own.summary())); });
}

dtc_status dtc_wave_trains(const dtc_sea* sea, dtc_wave_trains_fn take, void* context) {
  return with_sea(sea, [&](const Sea& own) {
    const Host host{not_null(take, "take"), context};
    const std::vector<WaveTrain> trains = own.trains();
    return host(lend(std::span(trains)), trains.size());
  });
}

dtc_status dtc_sea_heights(const dtc_sea* sea, const dtc_vec2* at, double* heights, size_t count) {
  return with_sea(sea, [&](const Sea& own) {
    return own.heights(borrow<Vec2>(at, count, "at"), items(heights, count, "heights"));
  });
}

dtc_status dtc_default_water_sample(dtc_water_sample* sample, size_t size) {
  return give_defaults<WaterSample>(sample, size, "sample");
}

dtc_status dtc_water_samples(const dtc_sea* sea, const dtc_vec2* at, dtc_water_sample* samples, size_t count,
                             size_t sample_size) {
  return with_sea(sea, [&](const Sea& own) {
    const std::span<const Vec2> places = borrow<Vec2>(at, count, "at");
    Status status;
    const Status copied =
        answer_all<WaterSample>(samples, count, sample_size, "samples", [&](std::span<WaterSample> answers) {
          status = own.samples(places, answers);
          return status.is(ErrorCode::pending) ? Status{} : status;
        });
    return copied ? status : copied;
  });
}

dtc_status dtc_default_sea_view(dtc_sea_view* view, size_t size) {
  return give_defaults<SeaView>(view, size, "view");
}

dtc_status dtc_create_sea_buffer(dtc_sea_buffer** buffer) {
  return guarded([&] {
    dtc_sea_buffer*& handle = cleared(buffer, "buffer");
    handle = new dtc_sea_buffer;
  });
}

void dtc_destroy_sea_buffer(dtc_sea_buffer* buffer) {
  delete buffer;
}

dtc_status dtc_make_sea_mesh(const dtc_sea* sea, const dtc_sea_view* view, dtc_sea_buffer* buffer,
                             dtc_sea_mesh* mesh, size_t size) {
  return with_sea(sea, [&](const Sea& own) {
    const Room room(mesh, size, "mesh");
    SeaMesh& kept = not_null(buffer, "buffer")->mesh;
    Status status = own.mesh(read<SeaView>(view, "view"), kept);
    if (status) room.fill(mesh_in_c(kept));
    return status;
  });
}

dtc_status dtc_get_sea_light(const dtc_sea* sea, dtc_sea_light* light, size_t size) {
  return with_sea(sea, [&](const Sea& own) { Room(light, size, "light").fill(to_c(own.light())); });
}

dtc_status dtc_sea_luminance(const dtc_sea* sea, dtc_vec3 eye, const dtc_water_sample* samples,
                             float* luminances, size_t count) {
  return with_sea(sea, [&](const Sea& own) {
    return own.luminance(to_own<Vec3>(eye), read_all<WaterSample>(samples, count, "samples"),
                         items(reinterpret_cast<std::array<float, 3>*>(luminances), count, "luminances"));
  });
}

dtc_status dtc_fresnel_reflectance(double cosine, double index, double* reflectance) {
  return guarded([&] {
    not_null(reflectance, "reflectance");
    Status status =
        first_failure({check_range("cosine", cosine, 0, 1), check_range("index", index, 0.01, 100)});
    if (status) *reflectance = fresnel_reflectance(cosine, index);
    return status;
  });
}
