#include "adapters/cli/picture/sea_model.hpp"

#include "adapters/scenario/boat.hpp"
#include "adapters/scenario/noise.hpp"
#include "services/base/gravity.hpp"

namespace dtc::cli {
namespace {

constexpr scenario::Colour hull_paint{0.62F, 0.14F, 0.1F};
constexpr scenario::Colour deck_paint{0.62F, 0.56F, 0.45F};
constexpr scenario::Colour cabin_paint{0.88F, 0.88F, 0.86F};
constexpr scenario::Colour glass{0.1F, 0.14F, 0.18F};

void add_boat(Model& model, const scenario::Boat& boat) {
  const Vec3& origin = boat.pose().position;
  const Basis axes = basis_of(boat.pose().orientation);
  const std::vector<Vec3>& vertices = boat.shape().vertices;
  const double deck = std::ranges::max(vertices, {}, &Vec3::z).z;
  for (const auto& [a, b, c] : boat.shape().triangles) {
    const bool is_deck = std::min({vertices[a].z, vertices[b].z, vertices[c].z}) == deck;
    add_polygon(
        model,
        std::array{origin + axes * vertices[a], origin + axes * vertices[b], origin + axes * vertices[c]},
        is_deck ? deck_paint : hull_paint);
  }
  const double length = boat.voyage().length;
  const double beam = boat.voyage().beam;
  const auto add_storey = [&](double aft, double half_width, double from, double to,
                              scenario::Colour colour) {
    add_block(model, {origin,
                      axes,
                      {{-aft * length, -half_width * beam, deck + from * beam},
                       {0.12 * length, half_width * beam, deck + to * beam}},
                      colour});
  };
  add_storey(0.2, 0.3, 0, 0.24, cabin_paint);
  add_storey(0.08, 0.27, 0.24, 0.38, glass);
  add_storey(0.11, 0.3, 0.38, 0.43, cabin_paint);
}

}  // namespace

std::vector<Box2> stirred_areas(const scenario::Exercise& exercise) {
  std::vector<Box2> areas;
  for (const scenario::Boat* boat : exercise.boats()) {
    if (!boat->is_launched()) continue;
    const Pose& pose = boat->pose();
    for (const double ago : {0.0, 5.0})
      areas.push_back(around(plan(pose.position - pose.velocity * ago), boat->voyage().length));
  }
  for (const Spout& spout : exercise.sea() ? exercise.sea()->spouts() : std::vector<Spout>{})
    areas.push_back(around(spout.splash.at, std::max(4 * spout.splash.radius, spout.splash.spout)));
  return areas;
}

void raise_to_surface(Subject& subject, const SeaSummary& sea) {
  if (!sea.exists) return;
  const double share = 1 / static_cast<double>(subject.places.size());
  for (Vec3& place : subject.places) {
    if (place.z >= sea.level) continue;
    subject.centre.z += share * (sea.level - place.z);
    subject.normal.z += 4 * share;
    place.z = sea.level;
  }
  subject.normal = normalized(subject.normal);
}

void keep_above_waves(Camera& camera, const SeaSummary& sea) {
  if (sea.exists) camera.eye.z = std::max(camera.eye.z, sea.level + 1.2 * sea.significant_height + 1.5);
}

void add_boats(Model& model, std::span<const scenario::Boat* const> boats) {
  for (const scenario::Boat* boat : boats) {
    if (boat->is_launched()) add_boat(model, *boat);
  }
}

void add_spouts(std::vector<Sprite>& sprites, const Sea& sea) {
  constexpr int jets = 14;
  for (const auto& [id, splash, age] : sea.spouts()) {
    for (int jet = 0; jet < jets; ++jet) {
      // Each is thrown up and falls freely. The outer ones are slower, and lean out.
      const double out = static_cast<double>(jet) / jets;
      const double speed = std::sqrt(2 * gravity * splash.spout) * (1 - 0.45 * out);
      const double top = age * (speed - gravity * age / 2);
      if (top <= 0) continue;
      const auto seed = static_cast<std::uint32_t>(id) + static_cast<std::uint32_t>(jet);
      const double angle = radians(360 * scenario::chance(seed, 0));
      const Vec2 at =
          splash.at + Vec2{std::cos(angle), std::sin(angle)} * (out * (splash.radius + 0.08 * speed * age));
      const double width = 0.3 * splash.radius + 0.025 * speed * age;
      sprites.push_back({.centre = with_z(at, sea.summary().level + 0.4 * top),
                         .half_size = {width, width, 0.6 * top},
                         .opacity = 0.85F,
                         .colour = {1.3F, 1.35F, 1.4F},
                         .seed = seed});
    }
  }
}

}  // namespace dtc::cli
