#include "adapters/viewer/ig/ground_update.hpp"

#include "adapters/viewer/talk/bytes.hpp"
#include "adapters/viewer/winter/cover.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::viewer {
namespace {

/// The core counts its own ids up from `first_made_id`, which is past what a double holds exactly.
double number_of(TriangleId id) {
  return id < first_made_id ? static_cast<double>(id) : -1 - static_cast<double>(id - first_made_id);
}

void put_triangles(std::string& bytes, std::span<const MeshTriangle> triangles, const Core& core,
                   const Land& land) {
  std::vector<Vec2> corners;
  std::vector<Vec2> centres;
  for (const MeshTriangle& made : triangles) {
    for (const Vertex& vertex : made.triangle.vertices) corners.push_back(plan(vertex.position));
    centres.push_back(plan(centre_of(made.triangle)));
  }
  std::vector<GroundSample> samples(corners.size());
  static_cast<void>(core.samples(corners, samples));  // Without them, the soil is only drawn more plainly.
  const std::vector<SoilProfile> profiles = land.profiles(centres);
  std::vector<double> undisturbed;
  for (const GroundSample& each : samples) undisturbed.push_back(each.height - each.change);
  const std::vector<SnowTexel> cover = cover_now(core, corners, undisturbed);

  put_as<std::uint32_t>(bytes, cover.size());
  put(bytes, std::span(cover));
  put_as<std::uint32_t>(bytes, triangles.size());
  auto sample = samples.begin();
  auto profile = profiles.begin();
  for (const auto& [triangle, parent, surface] : triangles) {
    const auto count = profile->count;
    const auto& strata = (profile++)->strata;
    const auto soil = [&](std::uint32_t i) { return strata[std::min(i, count - 1)].soil; };
    const auto thickness = [&](std::uint32_t i) {
      return i + 1 < count ? std::min(strata[i].thickness, 1e3) : 1e3;
    };
    put_as<double>(bytes, number_of(triangle.id), number_of(parent));
    put_as<std::uint16_t>(bytes, surface.soil, soil(0), soil(1), soil(2));
    put_as<float>(bytes, thickness(0), thickness(0) + thickness(1), surface.disturbance);
    for (const auto& [at, uv, normal] : triangle.vertices) {
      put_as<float>(bytes, at.x, at.y, at.z, normal.x, normal.y, normal.z, sample->change, sample->loose,
                    sample->compaction);
      ++sample;
    }
  }
}

}  // namespace

void GroundUpdate::drop(const Tile& tile) {
  ++dropped_.count;
  put_as<std::uint32_t>(dropped_.bytes, tile.serial);
}

void GroundUpdate::add(const Tile& tile) {
  ++tiles_.count;
  put_as<std::uint32_t>(tiles_.bytes, tile.serial, tile.level, tile.positions.size(), tile.triangles.size());
  put(tiles_.bytes, std::span(tile.positions));
  put(tiles_.bytes, std::span(tile.normals));
  put(tiles_.bytes, std::span(tile.soils));
  put(tiles_.bytes, std::span(tile.triangles));
  put_as<std::uint32_t>(tiles_.bytes, tile.cover.size());
  put(tiles_.bytes, std::span(tile.cover));
}

void GroundUpdate::add(const Delta& delta, const Core& core, const Land& land) {
  ++deltas_.count;
  put_as<std::uint32_t>(deltas_.bytes, delta.deleted.size());
  for (const TriangleId id : delta.deleted) put_as<double>(deltas_.bytes, number_of(id));
  put_triangles(deltas_.bytes, delta.added, core, land);
  put_triangles(deltas_.bytes, delta.modified, core, land);
}

std::string GroundUpdate::take() {
  std::string bytes;
  put_as<std::uint32_t>(bytes, restores_);
  for (const List* list : {&dropped_, &tiles_, &deltas_}) {
    put_as<std::uint32_t>(bytes, list->count);
    bytes += list->bytes;
  }
  *this = {};
  return bytes;
}

}  // namespace dtc::viewer
