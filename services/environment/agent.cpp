#include "services/environment/agent.hpp"

#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/environment/puffs.hpp"

namespace dtc::environment {
namespace {

/// The lux that a light gives round the eye, or a quarter of that if it shines on nothing in view.
double worth(const LocalLight& light, const Frustum& frustum, const Vec3& eye) {
  constexpr double surroundings = 50;  // m
  constexpr double moonlight = 0.3;    // lux
  const double reach = std::sqrt(light.intensity / moonlight);
  Box3 lit = no_space;
  extend(lit, light.at, {reach, reach, reach});
  const Vec3 offset = light.at - eye;
  return (frustum.sees(lit) ? 1 : 0.25) * light.intensity / (dot(offset, offset) + square(surroundings));
}

}  // namespace

Status Agent::draw(const Outdoors& outdoors) {
  if (is_drawing_.exchange(true)) return fail(ErrorCode::busy, {"this agent is drawing already"});
  const std::unique_ptr<Agent, void (*)(Agent*)> release(this,
                                                         [](Agent* self) { self->is_drawing_ = false; });
  CameraView view = camera().value_or(CameraView{});
  if (Status status = read_camera_.get()(view); !status) return status;
  if (Status status = validate(view); !status) return status;
  camera_.set(view);

  EnvironmentFrame frame;
  {
    const Outdoors::Reading lock = outdoors.read();
    frame.clock = outdoors.clock();
    frame.sky = outdoors.sky();
    frame.weather = outdoors.weather().at(view.eye);
    frame.haze = outdoors.haze() != nullptr ? outdoors.haze()->look(outdoors.atmosphere(), view.eye)
                                            : HazeLook{.colour = frame.sky.horizon};
  }
  frame.sky_changed =
      !last_ || last_->sky != frame.sky || last_->haze != frame.haze || last_->weather != frame.weather;
  const std::shared_ptr<const Tableau> tableau = outdoors.tableau();
  const Frustum frustum(view);
  gather(*tableau, frustum, frame.clock);
  if (settings_.sort) sort(view.eye);
  share_lights(*tableau, frustum, view.eye);
  frame.visuals = visuals_;
  frame.gone = gone_;
  frame.order = order_;
  frame.lights = lights_;

  last_.reset();
  if (Status status = draw_.get()(frame); !status) return status;
  last_ = frame;
  std::erase_if(pictures_, [](const auto& each) { return !each.second.is_in_view; });
  for (auto& [id, picture] : pictures_) picture.is_told = true;
  return {};
}

void Agent::gather(const Tableau& tableau, const Frustum& frustum, double clock) {
  for (auto& [id, picture] : pictures_) picture.is_in_view = false;
  visuals_.clear();
  for (const SharedShowpiece& piece : tableau.pieces) {
    const Phenomenon& phenomenon = piece->phenomenon;
    const Vec3 shift = phenomenon.velocity * (clock - piece->clock);
    const Box3 bounds{piece->bounds.min + shift, piece->bounds.max + shift};
    if (!frustum.sees(bounds)) continue;
    Picture& picture = pictures_[phenomenon.id];
    if (picture.number != piece->number || picture.shift != shift) {
      picture.sprites.assign(phenomenon.sprites.begin(), phenomenon.sprites.end());
      add_billows(phenomenon, picture.sprites);
      for (Sprite& sprite : picture.sprites) sprite.centre = sprite.centre + shift;
      picture.number = piece->number;
      picture.shift = shift;
      picture.is_told = false;
    }
    picture.is_in_view = true;
    visuals_.push_back({phenomenon.id, phenomenon.kind, !picture.is_told, bounds, picture.sprites});
  }
  gone_.clear();
  for (auto& [id, picture] : pictures_) {
    if (picture.is_in_view) continue;
    gone_.push_back(id);
    picture.is_told = false;
  }
}

void Agent::sort(const Vec3& eye) {
  std::vector<std::pair<double, SpriteIndex>> all;
  all.reserve(order_.size());
  for (std::uint32_t visual = 0; visual < visuals_.size(); ++visual) {
    const std::span<const Sprite> sprites = visuals_[visual].sprites;
    for (std::uint32_t sprite = 0; sprite < sprites.size(); ++sprite) {
      const Vec3 offset = sprites[sprite].centre - eye;
      all.emplace_back(dot(offset, offset), SpriteIndex{visual, sprite});
    }
  }
  std::ranges::sort(all, std::greater{}, &std::pair<double, SpriteIndex>::first);
  order_.clear();
  for (const auto& [distance, index] : all) order_.push_back(index);
}

void Agent::share_lights(const Tableau& tableau, const Frustum& frustum, const Vec3& eye) {
  constexpr double tenure = 1.3;  // So that two that flicker do not take turns.
  const auto slot_of = [&](EffectId id) { return std::ranges::find(lights_, id, &LocalLight::id); };
  std::vector<std::pair<double, const LocalLight*>> ranked;
  ranked.reserve(tableau.lights.size());
  for (const LocalLight& light : tableau.lights)
    ranked.emplace_back(worth(light, frustum, eye) * (slot_of(light.id) != lights_.end() ? tenure : 1),
                        &light);
  const std::size_t count = std::min(ranked.size(), lights_.size());
  std::ranges::partial_sort(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(count), std::greater{});
  ranked.resize(count);
  for (LocalLight& slot : lights_) {
    if (std::ranges::none_of(ranked, [&](const auto& each) { return each.second->id == slot.id; })) slot = {};
  }
  for (const auto& [value, light] : ranked) {
    const auto own = slot_of(light->id);
    *(own != lights_.end() ? own : slot_of(0)) = *light;
  }
}

}  // namespace dtc::environment
