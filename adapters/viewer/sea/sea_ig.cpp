#include "adapters/viewer/sea/sea_ig.hpp"

#include <algorithm>

#include "adapters/viewer/talk/bytes.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::viewer {
namespace {

using namespace std::chrono_literals;

constexpr auto frame_interval = 66ms;
constexpr int rest_per_work = 2;  // A slow machine sends fewer meshes, and keeps time for the simulation.
constexpr std::size_t max_backlog = 4U << 20U;  // Bytes.
constexpr std::size_t max_waiting = 256;
constexpr std::uint32_t tag = 0x616573;  // "sea"

/// page/sea-frame.ts documents the units.
struct PackedVertex {
  std::array<float, 3> position;
  std::uint16_t normal_x, normal_y, depth, spacing, roughness;
  std::uint8_t foam, ice;
};
static_assert(sizeof(PackedVertex) == 24);

template <class Whole>
Whole quantised(double share) {
  return static_cast<Whole>(std::lround(std::clamp(share, 0.0, 1.0) * std::numeric_limits<Whole>::max()));
}

PackedVertex packed(const SeaVertex& vertex) {
  return {vertex.position,
          quantised<std::uint16_t>((1.0 + vertex.normal[0]) / 2),
          quantised<std::uint16_t>((1.0 + vertex.normal[1]) / 2),
          quantised<std::uint16_t>(vertex.depth / 100.0),
          quantised<std::uint16_t>(std::sqrt(vertex.spacing / 1e4)),
          quantised<std::uint16_t>(vertex.roughness),
          quantised<std::uint8_t>(vertex.foam),
          quantised<std::uint8_t>(vertex.ice)};
}

std::string frame_of(const SeaMesh& mesh, const Sea& sea, double clock, std::span<const WaveTrain> trains,
                     bool with_triangles) {
  std::string bytes;
  put_as<std::uint32_t>(bytes, tag);
  put_as<double>(bytes, clock, mesh.origin.x, mesh.origin.y, mesh.origin.z);
  put_as<std::uint32_t>(bytes, trains.size());
  for (const WaveTrain& train : trains) {
    const Vec2 wave = train.direction * train.wavenumber;
    put_as<float>(bytes, wave.x, wave.y, train.amplitude, train.angular_frequency,
                  std::fmod(train.phase + dot(wave, plan(mesh.origin)), 2 * std::numbers::pi));
  }
  const std::vector<Spout> spouts = sea.spouts();
  put_as<std::uint32_t>(bytes, spouts.size());
  for (const auto& [id, splash, age] : spouts) {
    put_as<std::uint32_t>(bytes, id ^ (id >> 32U));
    put_as<float>(bytes, splash.at.x, splash.at.y, splash.radius, splash.spout, age);
  }
  put_as<std::uint32_t>(bytes, with_triangles ? mesh.indices.size() : 0);
  if (with_triangles) put<std::uint32_t>(bytes, mesh.indices);
  std::vector<PackedVertex> vertices(mesh.vertices.size());
  std::ranges::transform(mesh.vertices, vertices.begin(), packed);
  put_as<std::uint32_t>(bytes, vertices.size());
  put<PackedVertex>(bytes, vertices);
  return bytes;
}

}  // namespace

SeaIg::~SeaIg() {
  leaving_ = true;
  thread_.join();
}

void SeaIg::ask(const SeaView& view) {
  wanted_.post(view, max_waiting);
}

void SeaIg::run() {
  SeaMesh mesh;
  std::pair<std::uint32_t, std::uint32_t> sent;  // The columns and rows whose triangles the page has.
  for (auto due = std::chrono::steady_clock::now(); !leaving_; std::this_thread::sleep_until(due)) {
    due = std::chrono::steady_clock::now() + frame_interval;
    if (tab_.backlog() > max_backlog) continue;
    const std::vector<SeaView> views = wanted_.collect(std::exchange(due, {}));
    if (views.empty()) continue;
    const auto start = std::chrono::steady_clock::now();
    const double clock = sea_.summary().clock;
    const std::vector<WaveTrain> trains = sea_.trains();
    // Where the ground cannot be read, the water is only drawn as deep.
    static_cast<void>(sea_.mesh(views.back(), mesh));
    const std::pair size(mesh.columns, mesh.rows);
    const bool is_new = !mesh.vertices.empty() && std::exchange(sent, size) != size;
    tab_.send_binary(frame_of(mesh, sea_, clock, trains, is_new));
    const auto end = std::chrono::steady_clock::now();
    due = std::max(start + frame_interval, end + rest_per_work * (end - start));
  }
}

}  // namespace dtc::viewer
