#include "adapters/dis/heard_effects.hpp"

#include "adapters/dis/rows.hpp"

namespace dtc::dis {
namespace {

constexpr double week = 7 * 86'400;  // s: the longest that a source may burn.
constexpr double least_move = 1;     // m by which a source of smoke moves, for us to move ours.
constexpr double most_sources = 1000;
constexpr std::uint32_t dimmest_flare = 1000;  // cd. A lower number is taken to be no intensity.
constexpr double fastest_descent = 100;        // m/s

bool is_flare(const EffectRow& row) {
  return std::holds_alternative<FlareRound>(row.source);
}

/// A state record says what kind it is, so the first row of that kind serves if no other matches.
const EffectRow* row_for(const std::vector<EffectRow>& table, const EntityType& type,
                         const std::optional<SourceState>& state) {
  if (!state) return look_up(table, type);
  const auto fits = [&](const EffectRow& row) { return is_flare(row) == state->is_flare; };
  for (const EntityType& key : {state->source, type}) {
    if (const EffectRow* row = look_up(table, key, fits)) return row;
  }
  const auto first = std::ranges::find_if(table, fits);
  return first == table.end() ? nullptr : &*first;
}

std::optional<double> descent_of(const ProcessContent& content, const Vec3& place, const Geodesy& geodesy) {
  if (!content.velocity) return std::nullopt;
  const std::optional<Vec3> later = geodesy.to_local(*content.place + *content.velocity);
  if (!later) return std::nullopt;
  // In whole centimetres, so that rounding gives no parachute to a flare that stands still.
  return std::clamp(std::round((place.z - later->z) * 100) / 100, 0.0, fastest_descent);
}

/// At the same rate.
void burn_for(SmokeSource& source, double seconds) {
  if (source.burn_mass == 0) return;
  source.burn_mass *= seconds / source.burn_time;
  source.burn_time = seconds;
}

}  // namespace

Status HeardEffects::hear(const EnvironmentalProcess& process) {
  auto entry = processes_.find(process.id);
  const bool active = (process.status & EnvironmentalProcess::active) != 0;
  // A host with a gateway shares its effects as it shares its ground.
  if (ties_.election.has_gateway(process.id.simulator)) {
    if (entry != processes_.end()) put_out(entry->second);
    return {};
  }
  if (entry == processes_.end()) {
    if (processes_.size() >= max_effects) {
      ++ties_.station.counts.refused;
      return {};
    }
    entry = processes_.emplace(process.id, Known{process.sequence, now_, now_}).first;
  }
  Known& known = entry->second;
  const auto lead = static_cast<std::int16_t>(process.sequence - known.sequence);
  if (process.sequence != EnvironmentalProcess::unsequenced && (lead < 0 || (lead == 0 && known.ended))) {
    ++ties_.station.counts.repeats;
    return {};
  }
  known.sequence = process.sequence;
  known.heard = now_;
  const bool last = (process.status & EnvironmentalProcess::last) != 0;
  if (!active || (last && known.burning)) {
    put_out(known);
    known.ended = last;
    return {};
  }
  known.ended = last;
  return follow(process, known);
}

Status HeardEffects::follow(const EnvironmentalProcess& process, Known& known) {
  Station& station = ties_.station;
  const std::optional<ProcessContent> content = content_of(process);
  const EffectRow* row = content ? row_for(ties_.link.obscurants, process.type, content->state) : nullptr;
  const std::optional<Vec3> place = row && content->place ? station.locate(*content->place) : std::nullopt;
  if (!place) {
    Counts& counts = station.counts;
    ++(content && !row             ? counts.unknown_processes
       : content && content->place ? counts.elsewhere
                                   : counts.refused);
    return {};
  }
  const SourceState state = content->state.value_or(SourceState{});
  if (!known.burning) known.began = now_ - std::min<double>(state.age, week);
  Release next{.source = row->source,
               .at = *place,
               .above_ground = false,
               .amount = std::clamp<double>(state.sources, 1, most_sources),
               .id = number_of(process.id),
               .shared = false};
  // One that has no further PDUs burns for its row's time, and any other for as long as it is active.
  if (auto* smoke = std::get_if<SmokeSource>(&next.source)) {
    if (state.duration >= 1 || !known.ended)
      burn_for(*smoke, state.duration >= 1 ? std::min(state.duration, week) : week);
    settle(next);
    const std::optional<Release>& before = known.burning;
    if (before && before->source == next.source && before->amount == next.amount &&
        length(before->at - next.at) < least_move)
      return {};
    next.age = std::min(now_ - known.began, week);
  } else {
    // The place is where a flare is now, so it starts anew from each.
    auto& flare = std::get<FlareRound>(next.source);
    if (!known.ended && !flare.is_flash) flare.burn_time = week;
    if (state.intensity >= dimmest_flare) flare.intensity = state.intensity;
    flare.descent = descent_of(*content, *place, station.geodesy).value_or(flare.descent);
  }
  const bool is_new = !known.burning;
  if (!known.ended) known.burning = next;
  return release(next, is_new);
}

Status HeardEffects::hear(const Detonation& burst, std::uint32_t timestamp) {
  const bool munition = burst.descriptor == Detonation::Descriptor::munition;
  const EffectRow* row = look_up(ties_.link.payloads, burst.type, [&](const EffectRow& any_row) {
    const std::optional<std::uint16_t>& wanted = any_row.warhead;
    return !wanted || (munition && (*wanted == burst.warhead || *wanted == burst.warhead / 1000 * 1000));
  });
  if (!row || !goes_off(burst) || ties_.election.has_gateway(source_of(burst))) return {};
  const std::optional<Vec3> place = ties_.station.locate(burst.location);
  const std::uint64_t key = key_of(burst, timestamp);
  if (!place || rounds_.contains(key)) return {};
  if (rounds_.size() >= max_effects) {
    ++ties_.station.counts.refused;
    return {};
  }
  rounds_[key] = now_;
  Release made{.source = row->source,
               .at = *place,
               .above_ground = false,
               .amount = std::clamp<double>(burst.quantity, 1, most_sources),
               .id = key % first_made_effect | first_made_effect / 2,
               .shared = false};
  settle(made);
  // A simulator that does not model the fuse reports the point below the flare.
  if (const auto* flare = std::get_if<FlareRound>(&made.source); flare && made.above_ground)
    made.at.z = flare->height;
  return release(made, true);
}

void HeardEffects::settle(Release& release) const {
  const GatewaySettings& settings = ties_.station.settings;
  const Result<GroundSample> ground = ties_.station.sample(plan(release.at));
  const bool low = ground ? release.at.z - ground->height <= (settings.ground_clamp ? settings.clearance : 0)
                          : settings.ground_clamp && ground.is(ErrorCode::pending);
  if (!low) return;
  release.above_ground = true;
  release.at.z = 0;
}

Status HeardEffects::release(const Release& release, bool is_new) {
  const Result<EffectId> made = ties_.environment.start(release);
  Counts& counts = ties_.station.counts;
  if (made && is_new) ++counts.effects;
  if (made.is(ErrorCode::no_ground)) {
    ++counts.elsewhere;
  } else if (made.is(ErrorCode::invalid_argument) || made.is(ErrorCode::limit_exceeded)) {
    ++counts.refused;
  } else {
    return made.status();
  }
  return {};
}

void HeardEffects::put_out(Known& known) {
  // It may have burnt out, or the exercise may have been reset.
  if (known.burning) static_cast<void>(ties_.environment.stop(known.burning->id));
  known.burning.reset();
}

void HeardEffects::advance(double step) {
  now_ += step;
  const double oldest = now_ - ties_.link.timeout;
  for (auto& [id, known] : processes_) {
    if (known.heard < oldest) put_out(known);
  }
  std::erase_if(processes_, [&](const auto& entry) { return entry.second.heard < oldest; });
  std::erase_if(rounds_, [&](const auto& entry) { return entry.second < oldest; });
}

void HeardEffects::forget() {
  for (auto& [id, known] : processes_) put_out(known);
  processes_.clear();
  rounds_.clear();
}

}  // namespace dtc::dis
