#include "adapters/dis/told_effects.hpp"

#include <array>

#include "adapters/dis/process.hpp"
#include "services/base/first_error.hpp"

namespace dtc::dis {
namespace {

constexpr double look_interval = 0.25;  // s
constexpr double flare_interval = 2;    // s, since a flare drifts with the wind.
constexpr int farewells = 3;            // Nothing else would repair the loss of the last PDU.
constexpr std::uint16_t last_number = 0xFFFD;

/// s for which its process is active: while it burns, or while its burst is followed.
double duration_of(const Effect& effect) {
  const auto* smoke = std::get_if<SmokeSource>(&effect.source);
  if (smoke) return smoke->burn_mass > 0 ? smoke->burn_time : smoke->lifetime;
  const auto& flare = std::get<FlareRound>(effect.source);
  return flare.is_flash ? 0 : flare.burn_time;
}

const std::string& name_in(const std::variant<SmokeSource, FlareRound>& source) {
  return std::visit([](const auto& any_source) -> const std::string& { return any_source.name; }, source);
}

/// SISO-REF-010's smoke and dust in the air. It has no flare there.
EntityType kind_of(const Effect& effect) {
  const auto* smoke = std::get_if<SmokeSource>(&effect.source);
  return {4, 2, 0, static_cast<std::uint8_t>(!smoke ? 0 : smoke->is_dust ? 7 : 1)};
}

/// The first type of the last row that has this source.
EntityType source_of(const Effect& effect, const std::vector<EffectRow>& table) {
  std::array<int, 7> f{};
  for (const EffectRow& row : table) {
    if (row.types.empty() || name_in(row.source) != name_in(effect.source)) continue;
    for (std::size_t i = 0; i < f.size(); ++i)
      f.at(i) = i < row.types[0].size() ? std::max(row.types[0][i], 0) : 0;
  }
  const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(f.at(i)); };
  return {byte(0), byte(1), static_cast<std::uint16_t>(f[2]), byte(3), byte(4), byte(5), byte(6)};
}

std::uint32_t whole(double value) {
  return static_cast<std::uint32_t>(std::clamp(std::round(value), 0.0, 4e9));
}

}  // namespace

Status ToldEffects::advance(double now) {
  if (now < next_look_) return {};
  next_look_ = now + look_interval;
  for (auto& [id, told] : told_) told.active = false;
  const double clock = ties_.environment.clock();
  for (Effect& effect : ties_.environment.effects()) {
    const bool stopped = effect.stop < infinity || clock >= effect.start + duration_of(effect);
    if (!effect.is_ours || !effect.shared || stopped || duration_of(effect) == 0) continue;
    auto entry = told_.find(effect.id);
    if (entry == told_.end()) {
      const std::optional<std::uint16_t> number = free_number();
      if (!number) continue;
      entry = told_.emplace(effect.id, Told{.number = *number}).first;
    }
    Told& told = entry->second;
    const Effect& was = told.effect;
    if (told.farewells > 0 || was.source != effect.source || was.at != effect.at ||
        was.amount != effect.amount)
      told.due = now;
    told.effect = std::move(effect);
    told.active = true;
    told.farewells = 0;
  }
  FirstError errors;
  for (auto& [id, told] : told_) {
    if (!told.active || now >= told.due) errors.note(tell(told, now));
    if (!told.active && ++told.farewells == farewells) numbers_.erase(told.number);
  }
  std::erase_if(told_, [](const auto& entry) { return entry.second.farewells == farewells; });
  return errors.status();
}

std::optional<std::uint16_t> ToldEffects::free_number() {
  const std::uint16_t first = ties_.link.first_process;
  if (std::ssize(numbers_) > last_number - first) return std::nullopt;
  // Numbers go round, so that a receiver has forgotten one before it comes again.
  for (;;) {
    const std::uint16_t number = next_number_;
    next_number_ = number == last_number ? first : static_cast<std::uint16_t>(number + 1);
    if (numbers_.insert(number).second) return number;
  }
}

Status ToldEffects::tell(Told& told, double now) const {
  const Effect& effect = told.effect;
  const Geodesy& geodesy = ties_.station.geodesy;
  const auto* flare = std::get_if<FlareRound>(&effect.source);
  told.due = now + std::min(ties_.link.heartbeat, flare && flare->descent > 0 ? flare_interval : infinity);
  SourceState state{.is_flare = flare != nullptr,
                    .age = whole(ties_.environment.clock() - effect.start),
                    .source = source_of(effect, ties_.link.obscurants),
                    .sources = std::max(whole(effect.amount), 1U)};
  ProcessContent content{.place = geodesy.to_geocentric(effect.at)};
  if (flare) {
    state.intensity = whole(flare->intensity);
    const Result<Phenomenon> shown = ties_.environment.phenomenon(effect.id);
    const bool lit = shown && shown->light.intensity > 0;
    const Vec3 at = lit ? shown->light.at : effect.at;
    const std::optional<Vec3> later =
        geodesy.to_geocentric(at + with_z(lit ? plan(shown->velocity) : Vec2{}, -flare->descent));
    content.place = geodesy.to_geocentric(at);
    if (content.place && later) content.velocity = *later - *content.place;
  } else if (const auto& smoke = std::get<SmokeSource>(effect.source); smoke.burn_mass > 0) {
    state.duration = smoke.burn_time;
  }
  if (!content.place) return {};
  content.state = state;
  const std::uint16_t sequence = told.sequence;
  told.sequence = static_cast<std::uint16_t>((sequence + 1) % EnvironmentalProcess::unsequenced);
  return ties_.outlet.send(
      EnvironmentalProcess{.id = {ties_.station.settings.simulator, told.number},
                           .type = kind_of(effect),
                           .status = told.active ? EnvironmentalProcess::active : EnvironmentalProcess::last,
                           .sequence = sequence,
                           .records = records_of(content)},
      now);
}

}  // namespace dtc::dis
