#include "services/environment/outdoors.hpp"

#include "services/base/hash.hpp"
#include "services/base/vector_math.hpp"
#include "services/environment/data.hpp"
#include "services/environment/puffs.hpp"

namespace dtc::environment {

Outdoors::Reading Outdoors::read() const {
  const std::scoped_lock turn(turnstile_);
  return Reading(mutex_);
}

Outdoors::Writing Outdoors::write() {
  const std::scoped_lock turn(turnstile_);
  return Writing(mutex_);
}

Status Outdoors::heights(std::span<const Vec2> at, std::span<double> heights) const {
  Status status = ground_heights(at, heights);
  if (const std::optional<Tide> tide = land_->tide()) tide->cover(heights, !status);
  return status;
}

Status Outdoors::ground_heights(std::span<const Vec2> at, std::span<double> heights) const {
  const ReadTerrain command = terrain_.get();
  std::ranges::fill(heights, no_height);
  if (!command) return land_->heights(at, heights);
  Status status = command(at, heights);
  for (double& height : heights) {
    if (!(std::abs(height) <= farthest_place)) height = no_height;
  }
  return status;
}

Result<double> Outdoors::undisturbed_height(Vec2 at) const {
  GroundSample sample;
  const Status status =
      terrain_.get() ? ground_heights({&at, 1}, {&sample.height, 1}) : land_->samples({&at, 1}, {&sample, 1});
  if (!status) return status.error();
  if (sample.presence == Presence::pending) return pending().error();
  // To a millimetre, so that rounding leaves no trace of the change.
  return std::round((sample.height - sample.change) * 1000) / 1000;
}

void Outdoors::set_moment(double clock, double time, const CloudDrift& drift) {
  const Writing lock = write();
  if (std::floor(time) != std::floor(time_)) weather_.touch(Datum::time);
  clock_ = clock;
  time_ = time;
  drift_ = drift;
}

void Outdoors::set_ground_level(double level) {
  const Writing lock = write();
  ground_level_ = level;
}

void Outdoors::set_sky(const Sky& sky) {
  if (sky == sky_) return;
  const Writing lock = write();
  sky_ = sky;
  weather_.touch(Datum::sky);
}

Atmosphere Outdoors::atmosphere() const {
  return {weather_, sky_, ground_level_, drift_.offset_at(clock_)};
}

void Outdoors::set_haze(std::shared_ptr<const Medium> haze) {
  const Writing lock = write();
  haze_.swap(haze);
}

void Outdoors::set_clouds(std::shared_ptr<const Medium> clouds) {
  const Writing lock = write();
  clouds_.swap(clouds);
}

void Outdoors::show(Phenomenon phenomenon) {
  const EffectId id = phenomenon.id;
  phenomenon.light.id = id;
  Veil veil(phenomenon.puffs);
  Box3 bounds = phenomenon.puffs.empty() ? no_space : veil.envelope().bounds();
  for (const Sprite& sprite : phenomenon.sprites) {
    const double radius = std::max(sprite.half_size.x, sprite.half_size.y);
    extend(bounds, sprite.centre, {radius, radius, sprite.half_size.z});
  }
  SharedShowpiece piece = std::make_shared<const Showpiece>(
      Showpiece{std::move(phenomenon), std::move(veil), bounds, clock_, ++shown_, owner_});
  const std::scoped_lock lock(stage_mutex_);
  showpieces_[id].swap(piece);
  is_stale_ = true;
}

bool Outdoors::hide(EffectId id) {
  const std::scoped_lock lock(stage_mutex_);
  if (showpieces_.erase(id) == 0) return false;
  return is_stale_ = true;
}

void Outdoors::hide_all_of(std::size_t owner) {
  const std::scoped_lock lock(stage_mutex_);
  std::erase_if(showpieces_, [&](const auto& each) { return each.second->owner == owner; });
  is_stale_ = true;
}

void Outdoors::renew_tableau() const {
  if (!is_stale_ || is_closed_) return;
  const auto tableau = std::make_shared<Tableau>();
  tableau->pieces.reserve(showpieces_.size());
  tableau->veils.reserve(showpieces_.size());
  for (const auto& [id, piece] : showpieces_) {
    tableau->pieces.push_back(piece);
    if (!piece->phenomenon.puffs.empty()) tableau->veils.push_back({piece->veil.envelope(), piece.get()});
    if (piece->phenomenon.light.intensity > 0) tableau->lights.push_back(piece->phenomenon.light);
  }
  tableau_ = tableau;
  is_stale_ = false;
}

std::shared_ptr<const Tableau> Outdoors::tableau() const {
  const std::scoped_lock lock(stage_mutex_);
  renew_tableau();
  return tableau_;
}

SharedShowpiece Outdoors::find(EffectId id) const {
  const std::scoped_lock lock(stage_mutex_);
  const auto found = showpieces_.find(id);
  return found != showpieces_.end() ? found->second : nullptr;
}

void Outdoors::close_curtain() {
  const std::scoped_lock lock(stage_mutex_);
  renew_tableau();
  is_closed_ = true;
}

void Outdoors::open_curtain() {
  const std::scoped_lock lock(stage_mutex_);
  is_closed_ = false;
  renew_tableau();
}

EffectId made_id(std::string_view word, std::uint64_t number) {
  return Hasher().text(word).word(number).value() | first_made_effect;
}

}  // namespace dtc::environment
