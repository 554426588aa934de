#include <algorithm>

#include <dtc/buoy.hpp>
#include <dtc/vessel.hpp>

#include "adapters/scenario/enum_names.hpp"
#include "adapters/scenario/environment_plan.hpp"
#include "adapters/scenario/read_parts.hpp"
#include "adapters/scenario/sea_plan.hpp"
#include "adapters/scenario/text_file.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::scenario {
namespace {

constexpr std::size_t max_sea_changes = 1000;
constexpr std::size_t max_boats = 200;
constexpr double longest_buoy_gap = 3 * 3600;  // s
constexpr double longest_boat_step = 0.05;     // s
constexpr Range bearings{-360, 360};

Swell read_swell(const Value& table) {
  Swell swell;
  assign(swell.height, table["height"].required().number({0, 30}));
  assign(swell.period, table["period"].number({1, 60}));
  assign(swell.from, table["from"].number(bearings));
  assign(swell.spread, table["spread"].number({0, 80}));
  return swell;
}

std::vector<SpectralValue> read_densities(const Value& list) {
  std::vector<SpectralValue> values;
  for (const Value& row : list.list(2, max_spectral_values)) {
    const std::vector<Value> pair = row.list(2, 2);
    if (pair.empty()) continue;
    const SpectralValue value{pair[0].number({0, 8}).value_or(0), pair[1].number({0, 1e5}).value_or(0)};
    if (!values.empty() && value.frequency <= values.back().frequency)
      row.refuse({"must rise in frequency, but ", value.frequency, " Hz follows ", values.back().frequency});
    values.push_back(value);
  }
  return values;
}

/// Reads what [sea] and [[sea_change]] share. Each change starts from the last.
class SeaReader {
 public:
  SeaReader(const Cast& cast, std::optional<double> date) : cast_(cast), date_(date) {}

  SeaChange read(const Value& table) {
    SeaState& state = last_.written;
    assign(state.level, table["level"].number({-1e5, 1e5}));
    read_spectrum(table);
    read_wind(table);
    assign(state.response_time, table["response_time"].number({1, 86'400}));
    assign(state.spread, table["spread"].number({0, 80}));
    if (table["swells"].present()) state.swells.clear();
    for (const Value& swell : table["swells"].list(0, max_swells)) state.swells.push_back(read_swell(swell));
    assign(state.trains, table["trains"].whole_number({8, 256}));
    assign(state.choppiness, table["choppiness"].number({0, 1}));
    assign(state.depth, table["depth"].number({0, infinity}));
    assign(state.frozen, table["frozen"].flag());
    assign(state.seed, table["seed"].whole_number({0, 4e9}));
    assign(last_.coast_area, cast_.area(table["coast"]["area"]));
    assign(last_.coast_spacing, table["coast"]["spacing"].number({0, 10'000}));
    return last_;
  }

 private:
  void read_spectrum(const Value& table) {
    SeaState& state = last_.written;
    const Value densities = table["densities"];
    const bool from_buoy = table["buoy_file"].present() || table["buoy_time"].present();
    if (from_buoy) read_buoy(table);
    if (densities.present()) state.measured = read_densities(densities);
    if (from_buoy && densities.present()) densities.refuse({"and a buoy's spectrum exclude each other"});
    if (from_buoy || densities.present()) state.spectrum = Spectrum::measured;
    if (table["fetch"].present()) state.spectrum = Spectrum::jonswap;
    assign(state.spectrum, table["spectrum"].choice("spectrum", spectrum_names));
    if (state.spectrum == Spectrum::measured && state.measured.empty())
      table["spectrum"].refuse({"is 'measured', which needs 'buoy_file' or 'densities'"});
    const auto only_for = [&](Spectrum spectrum, std::string_view key) {
      const Value value = table[key];
      if (value.present() && state.spectrum != spectrum)
        value.refuse(
            {"applies only to the spectrum '", spectrum_names.at(static_cast<std::size_t>(spectrum)), "'"});
      return value;
    };
    for (const std::string_view key : {"buoy_file", "buoy_time", "densities"})
      only_for(Spectrum::measured, key);
    assign(state.measured_from, only_for(Spectrum::measured, "waves_from").number(bearings));
    assign(state.fetch, only_for(Spectrum::jonswap, "fetch").number({10, 1e8}));
  }

  void read_buoy(const Value& table) {
    const Value file = table["buoy_file"];
    const Value time = table["buoy_time"];
    if (const std::optional<std::filesystem::path> path = file.path()) open_buoy(file, *path);
    assign(date_, read_date(time));
    if (buoy_.empty()) {
      time.refuse({"applies only with 'buoy_file'"});
      return;
    }
    const double wanted = date_.value_or(buoy_[0].time);
    const auto gap = [&](const BuoySpectrum& each) { return std::abs(each.time - wanted); };
    const BuoySpectrum& nearest = *std::ranges::min_element(buoy_, {}, gap);
    last_.written.measured = nearest.values;
    if (gap(nearest) <= longest_buoy_gap) return;
    time.refuse({time.present() ? "is " : "is missing, and the time is ", utc_text(wanted),
                 ", but the buoy has no spectrum within 3 hours of that: the nearest is of ",
                 utc_text(nearest.time)});
  }

  void open_buoy(const Value& file, const std::filesystem::path& path) {
    const Result<std::string> text = read_text_file(path, "a buoy's record", "plain", max_buoy_file_size);
    if (!text) {
      file.refuse({"is refused: ", text.error().message});
    } else if (Result<std::vector<BuoySpectrum>> spectra = read_buoy_spectra(*text)) {
      buoy_ = *std::move(spectra);
    } else {
      file.refuse({"is refused: ", in_file(path.string(), spectra.error().message)});
    }
  }

  void read_wind(const Value& table) {
    const Value speed = table["wind_speed"];
    const Value from = table["wind_from"];
    assign(wind_.speed, speed.number({0, 150}));
    assign(wind_.from, from.number(bearings));
    if (speed.present() || last_.written.wind) {
      last_.written.wind = Vec2{std::sin(radians(wind_.from)), std::cos(radians(wind_.from))} * -wind_.speed;
    } else if (from.present()) {
      from.refuse({"needs 'wind_speed'; without both, the sea follows the environment's wind"});
    }
  }

  const Cast& cast_;
  std::optional<double> date_;
  std::vector<BuoySpectrum> buoy_;
  Wind wind_;
  SeaChange last_;
};

Voyage read_voyage(const Value& table, Cast& cast) {
  Voyage voyage{cast.role(table, "boat")};
  assign(voyage.length, table["length"].number({2, 400}));
  voyage.beam = table["beam"].number({voyage.length / 12, voyage.length}).value_or(voyage.length / 3);
  voyage.height = table["height"].number({voyage.beam / 5, voyage.beam}).value_or(voyage.beam / 2);
  // The hull fills about two thirds of this box.
  const double box = sea_water_density * voyage.length * voyage.beam * voyage.height;
  voyage.mass = table["mass"].number({std::ceil(0.05 * box), std::floor(0.5 * box)}).value_or(0.18 * box);
  voyage.time = cast.time(table);
  read_way(table, cast, 30, voyage.speed, voyage.path);
  return voyage;
}

}  // namespace

void read_sea(const Value& top, Cast& cast, Scenario& scenario) {
  const Value table = top["sea"];
  auto plan = std::make_shared<SeaPlan>();
  SeaReader reader(cast, read_date(top["environment"]["time"]));
  plan->changes.emplace_back(reader.read(table)).role = {"sea", table.source()};
  plan->level = plan->changes[0].written.level;
  std::multimap<double, Value> changes;  // By time, and then as written.
  for (const Value& change : top["sea_change"].list(0, max_sea_changes))
    changes.emplace(cast.time(change), change);
  for (const auto& [time, written] : changes) {
    SeaChange& change = plan->changes.emplace_back(reader.read(written));
    change.role = {"sea change " + std::to_string(plan->changes.size() - 1), written.source()};
    change.time = time;
    change.fade = written["fade"].number({0, 86'400}).value_or(10);
  }
  for (const Value& boat : top["boat"].list(0, max_boats)) plan->voyages.push_back(read_voyage(boat, cast));
  if (!plan->voyages.empty() && scenario.time_step > longest_boat_step)
    top["time_step"].refuse(
        {"is ", scenario.time_step, ", but a boat needs ", longest_boat_step, " s or less"});
  for (const Value& needy : {top["sea_change"], top["boat"]}) {
    if (needy.present() && !table.present()) needy.refuse({"needs a [sea]"});
  }
  if (table.present()) scenario.sea = std::move(plan);
}

}  // namespace dtc::scenario
