#include "services/sea/wave_book.hpp"

#include "proto/sea.pb.h"
#include "services/base/hash.hpp"
#include "services/base/record_bytes.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/sea/fades.hpp"

namespace dtc::sea {
namespace {

constexpr int most_trains = 512;

void write(const Coast& coast, wire::CoastRecord& out) {
  out.set_west(coast.area.min.x);
  out.set_south(coast.area.min.y);
  out.set_east(coast.area.max.x);
  out.set_north(coast.area.max.y);
  out.set_spacing(coast.spacing);
}

Coast read(const wire::CoastRecord& in) {
  return {{{in.west(), in.south()}, {in.east(), in.north()}}, in.spacing()};
}

wire::WavesRecord::Set record_of(const StoredWaves& waves) {
  const WaveSet& set = *waves.set;
  wire::WavesRecord::Set out;
  out.set_start(set.start);
  out.set_fade(set.fade);
  out.set_level(set.level);
  out.set_depth(set.depth);
  out.set_peak_period(set.peak_period);
  out.set_wind_x(set.wind.x);
  out.set_wind_y(set.wind.y);
  write(set.coast, *out.mutable_coast());
  out.set_frozen(set.frozen);
  out.set_choppiness(waves.choppiness);
  for (const auto& [frequency, heading, amplitude, phase] : waves.drawn) {
    for (const float each : {frequency, heading, amplitude, phase}) out.add_trains(each);
  }
  return out;
}

Result<StoredWaves> read(const wire::WavesRecord::Set& in) {
  if (in.trains_size() % 4 != 0 || in.trains_size() > 4 * most_trains) return damaged_record();
  const WaveSet set{in.start(),       in.fade(),        in.level(),
                    in.depth(),       in.peak_period(), {in.wind_x(), in.wind_y()},
                    read(in.coast()), in.frozen()};
  Status status = first_failure(
      {check_range("its start", set.start, 0, 2e12), check_range("its fade", set.fade, 0, 86'400),
       check_range("its level", set.level, -1e5, 1e5),
       check_range("its depth", set.depth, least_depth, infinity),
       check_range("its period", set.peak_period, 0, 1000), check_range("its wind", length(set.wind), 0, 220),
       validate(set.coast), check_range("its choppiness", in.choppiness(), 0, 1)});
  std::vector<DrawnTrain> drawn;
  for (int i = 0; status && i < in.trains_size(); i += 4) {
    const auto& [frequency, heading, amplitude, phase] =
        drawn.emplace_back(in.trains(i), in.trains(i + 1), in.trains(i + 2), in.trains(i + 3));
    status = first_failure(
        {check_range("a frequency", frequency, 0.001, 20), check_range("a heading", heading, -20, 20),
         check_range("an amplitude", amplitude, 0, 100), check_range("a phase", phase, 0, 7)});
  }
  if (!status) return status.error();
  return stored_waves(set, std::move(drawn), in.choppiness());
}

}  // namespace

std::vector<std::byte> encode(const SeaState& state) {
  wire::SeaStateRecord out;
  out.set_level(state.level);
  out.set_spectrum(static_cast<std::uint32_t>(state.spectrum));
  if (state.wind) {
    out.add_wind(state.wind->x);
    out.add_wind(state.wind->y);
  }
  out.set_response_time(state.response_time);
  out.set_fetch(state.fetch);
  for (const auto& [frequency, density] : state.measured) {
    out.add_measured(frequency);
    out.add_measured(density);
  }
  out.set_measured_from(state.measured_from);
  out.set_spread(state.spread);
  for (const Swell& swell : state.swells) {
    wire::SeaStateRecord::Swell& own = *out.add_swells();
    own.set_height(swell.height);
    own.set_period(swell.period);
    own.set_from(swell.from);
    own.set_spread(swell.spread);
  }
  out.set_trains(state.trains);
  out.set_choppiness(state.choppiness);
  write(state.coast, *out.mutable_coast());
  if (state.depth) out.add_depth(*state.depth);
  out.set_frozen(state.frozen);
  out.set_seed(state.seed);
  return bytes_of(out);
}

Result<SeaState> decode_state(std::span<const std::byte> value) {
  wire::SeaStateRecord in;
  if (!parse(value, in) || in.measured_size() % 2 != 0 || in.spectrum() > 255) return damaged_record();
  SeaState state{.level = in.level(),
                 .spectrum = static_cast<Spectrum>(in.spectrum()),
                 .response_time = in.response_time(),
                 .fetch = in.fetch(),
                 .measured_from = in.measured_from(),
                 .spread = in.spread(),
                 .trains = in.trains(),
                 .choppiness = in.choppiness(),
                 .coast = read(in.coast()),
                 .frozen = in.frozen(),
                 .seed = in.seed()};
  if (in.wind_size() == 2) state.wind = {in.wind(0), in.wind(1)};
  if (in.depth_size() == 1) state.depth = in.depth(0);
  for (int i = 0; i < in.measured_size(); i += 2)
    state.measured.push_back({in.measured(i), in.measured(i + 1)});
  for (const auto& swell : in.swells())
    state.swells.push_back({swell.height(), swell.period(), swell.from(), swell.spread()});
  if (const Status status = validate(state); !status) return status.error();
  return state;
}

std::uint64_t hash_of(const SeaState& state) {
  Hasher hash;
  for (const std::byte each : encode(state)) hash.word(static_cast<std::uint64_t>(each));
  return hash.value();
}

StoredWaves stored_waves(WaveSet set, std::vector<DrawnTrain> drawn, double choppiness) {
  set.trains = trains_of(drawn, set.depth, choppiness);
  return {std::make_shared<const WaveSet>(std::move(set)), std::move(drawn), choppiness};
}

std::vector<double> WaveBook::weights(double clock) const {
  std::vector<FadeIn> fades;
  fades.reserve(sets.size());
  for (const StoredWaves& each : sets) fades.push_back({each.set->start, each.set->fade});
  return weights_of(fades, clock);
}

void WaveBook::add(StoredWaves waves, double clock) {
  std::vector<double> before = weights(clock);
  if (std::ranges::count(before, 0.0) == 0 && sets.size() == most_sets) *std::ranges::min_element(before) = 0;
  const bool is_sudden = waves.set->fade == 0 && waves.set->start <= clock;
  std::vector<StoredWaves> kept;
  for (std::size_t i = 0; i < sets.size() && !is_sudden; ++i) {
    if (before[i] > 0) kept.push_back(std::move(sets[i]));
  }
  sets = std::move(kept);
  sets.push_back(std::move(waves));
  ++drawn;
}

std::vector<std::byte> encode(const WaveBook& book) {
  wire::WavesRecord out;
  out.set_state(book.state);
  out.set_drawn(book.drawn);
  for (const StoredWaves& waves : book.sets) *out.add_sets() = record_of(waves);
  return bytes_of(out);
}

Result<WaveBook> decode_book(std::span<const std::byte> value, const WaveBook& earlier) {
  wire::WavesRecord in;
  if (!parse(value, in) || static_cast<std::size_t>(in.sets_size()) > WaveBook::most_sets)
    return damaged_record();
  WaveBook book{in.state(), in.drawn()};
  for (const auto& set : in.sets()) {
    const auto same = std::ranges::find(earlier.sets, bytes_of(set),
                                        [](const StoredWaves& each) { return bytes_of(record_of(each)); });
    Result<StoredWaves> waves = same != earlier.sets.end() ? *same : read(set);
    if (!waves) return waves.error();
    book.sets.push_back(std::move(*waves));
  }
  return book;
}

}  // namespace dtc::sea
